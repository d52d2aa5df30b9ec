#include "fray/simulate/tune/tuning.hpp"

#include <mutex>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "fray/simulate/flag_errors.hpp"
#include "fray/simulate/match.hpp"
#include "fray/simulate/study.hpp"
#include "fray/simulate/tune/targets.hpp"
#include "fray/simulate/tune/varied.hpp"

namespace fray::simulate {
namespace {

constexpr auto stage_names = engine::name_list("scout", "search", "confirm");

// Plays what the search asks for.
class BotTrials final : public Trials {
 public:
  BotTrials(Tuning& tuning, const Workers& workers, const std::function<void(const std::string&)>& say)
      : tuning_(tuning), workers_(workers), say_(say) {}

  std::vector<Scores> play(Stage stage, std::span<const Batch> batches) override {
    if (stage == Stage::scouting) say_("Scouting with basic bots");
    if (stage == Stage::searching && !tuning_.played.contains(stage)) say_("Playing the pack as it is");
    if (stage == Stage::confirming) say_("Confirming on fresh seeds");
    const std::vector<Plan> plans = plans_of(stage, batches);
    const std::vector<std::size_t> order = order_of(batches);
    int& played = tuning_.played[stage];
    std::vector<Scores> results(batches.size());
    std::mutex guard;
    played += workers_for(stage, order.size()).run(static_cast<int>(order.size()), [&](int task) {
      Plan plan = plans[order[task]];
      if (task % 2 == 1 && !tuning_.design.fixtures[batches[order[task]].fixture].empty())
        std::ranges::reverse(plan.classes);
      const Summary summary = play_match(plan, played + task + 1);
      const std::scoped_lock lock(guard);
      for (const auto& [name, score] : summary.scores()) results[order[task]][name] += score;
      tuning_.with_script_errors += summary.with_script_errors;
      tuning_.script_error = std::max(tuning_.script_error, summary.script_error);
    });
    return results;
  }

  bool is_valid(const Choice& choice) override {
    const auto [known, is_new] = validity_.emplace(choice, true);
    try {
      if (is_new) plan_of(choice);
    } catch (const std::invalid_argument&) {
      known->second = false;
    }
    return known->second;
  }

  bool is_stopped() const override { return workers_.is_stopped(); }

  void note(const Standing& standing) override {
    std::vector<std::string> changes;
    const std::vector<Change> all = tuning_.changes_of(standing.leader);
    for (const Change& change : std::span(all).subspan(tuning_.fixed_changes.size()))
      changes.push_back(printable(change.text()));
    if (changes.empty()) changes.emplace_back("no change");
    say_(fmt::format("Round {} of {}: {:.0f}% likely to pass with {}", standing.round, standing.rounds,
                     100 * standing.chance, fmt::join(changes, ", ")));
  }

 private:
  Plan plan_of(const Choice& choice) const {
    return with_pack(tuning_.plan, tuning_.text.with(tuning_.changes_of(choice)).load());
  }

  std::vector<Plan> plans_of(Stage stage, std::span<const Batch> batches) const {
    std::vector<Plan> plans;
    std::map<Choice, Plan> loaded;
    for (const Batch& batch : batches) {
      if (!loaded.contains(batch.choice)) loaded[batch.choice] = plan_of(batch.choice);
      Plan& plan = plans.emplace_back(loaded[batch.choice]);
      plan.seed += fmt::format("-{}", stage_names[static_cast<std::size_t>(stage)]);
      if (const Fixture& pair = tuning_.design.fixtures[batch.fixture]; !pair.empty()) plan.classes = pair;
      if (stage == Stage::scouting) plan.bots = {bots::Kind::basic};
    }
    return plans;
  }

  // Each match's batch. They take turns, two matches at a time, so that a stop leaves them even.
  static std::vector<std::size_t> order_of(std::span<const Batch> batches) {
    std::vector<std::size_t> order;
    for (int done = 0;; done += 2) {
      const std::size_t before = order.size();
      for (std::size_t batch = 0; batch < batches.size(); ++batch) {
        if (done < batches[batch].matches) order.insert(order.end(), 2, batch);
      }
      if (order.size() == before) return order;
    }
  }

  Workers workers_for(Stage stage, std::size_t matches) const {
    Workers workers = workers_;
    if (stage == Stage::scouting || !workers.progress) return workers;
    const int before = tuning_.played.at(Stage::searching);
    const int total = stage == Stage::confirming ? before + static_cast<int>(matches) : tuning_.budget.matches;
    workers.progress = [this, before, total](int done, int /*total*/) { workers_.progress(before + done, total); };
    return workers;
  }

  Tuning& tuning_;
  const Workers& workers_;
  const std::function<void(const std::string&)>& say_;
  std::map<Choice, bool> validity_;
};

void add_varied(Tuning& tuning, const std::vector<std::string>& flags) {
  if (std::ssize(flags) > limits::varied_numbers)
    throw std::invalid_argument(fmt::format("at most {} numbers may vary", limits::varied_numbers));
  const PackText start = tuning.text.with(tuning.fixed_changes);
  std::vector<Varied>& all = tuning.design.varied;
  for (const std::string& typed : flags) {
    reading_flag("--vary", typed, [&] {
      Varied varied = read_varied(typed, start, tuning.plan);
      if (std::ranges::count(all, varied.pointer, &Varied::pointer) > 0)
        throw std::invalid_argument("another --vary has the same pointer");
      all.push_back(std::move(varied));
    });
  }
}

// Of two targets for one rate the later holds, so that one matchup can be an exception to all.
void add_goals(Tuning& tuning, const std::vector<std::string>& flags) {
  std::map<RateName, Target> targets;
  for (const std::string& typed : flags) {
    const std::vector<Target> more = reading_flag("--target", typed, [&] { return read_targets(typed, tuning.plan); });
    for (const Target& target : more) targets.erase({Subject::matchup, target.name.against, target.name.name});
    for (const Target& target : more) targets[target.name] = target;
  }
  const std::set<std::string> paired = paired_classes_of(tuning.plan);
  for (const auto& [name, target] : targets) tuning.design.add_goal(target, paired);
}

// Scouting pays only where the basic bot is far cheaper than those that play.
int usual_scouting(const Plan& plan, int budget) {
  const auto searches = [](bots::Kind kind) {
    return kind == bots::Kind::quick || kind == bots::Kind::search || kind == bots::Kind::deep;
  };
  return plan.rules()->tick_rate == 0 && std::ranges::any_of(plan.bots_by_seat(), searches) ? 10 * budget : 0;
}

}  // namespace

std::vector<Change> Tuning::changes_of(const Choice& choice) const {
  std::vector<Change> changes = fixed_changes;
  for (std::size_t number = 0; number < choice.size(); ++number) {
    const Varied& varied = design.varied[number];
    if (choice[number] != varied.present) changes.push_back({varied.pointer, varied.values[choice[number]]});
  }
  return changes;
}

Tuning plan_tuning(const Plan& plan, const TuningFlags& flags) {
  Tuning tuning{PackText(flags.pack), read_changes(flags.set)};
  tuning.plan = with_pack(plan, tuning.text.with(tuning.fixed_changes).load());
  add_varied(tuning, flags.vary);
  add_goals(tuning, flags.targets);
  if (const auto least = least_budget * std::ssize(tuning.design.fixtures); flags.budget < least)
    throw std::invalid_argument(fmt::format("these targets need a --budget of at least {} matches", least));
  tuning.budget = {flags.budget, flags.scouting.value_or(usual_scouting(tuning.plan, flags.budget))};
  return tuning;
}

void run_tuning(Tuning& tuning, const Workers& workers, const std::function<void(const std::string&)>& say) {
  BotTrials trials(tuning, workers, say);
  tuning.found = search(tuning.design, tuning.budget, tuning.plan.seed, trials);
}

}  // namespace fray::simulate
