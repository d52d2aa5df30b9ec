#include "fray/simulate/match.hpp"

#include <set>

#include <fmt/core.h>

#include "fray/bots/bot.hpp"
#include "fray/replay/recorder.hpp"
#include "fray/simulate/death_counter.hpp"
#include "fray/simulate/output_counter.hpp"
#include "fray/support/files.hpp"
#include "fray/support/text.hpp"

namespace fray::simulate {
namespace {

using engine::Seat;
using engine::Team;
using engine::World;

using Lineups = std::map<Team, std::set<std::string>>;

// A battle that stops taking inputs at the plan's limit of steps.
class Match {
 public:
  Match(const Plan& plan, int number) : plan_(plan), is_first_(number == 1), seed_(plan.seed_of(number)) {
    const replay::Origin origin = plan.origin_of(number);
    // Padded, so that the files list in order.
    name_ = fmt::format("{}-{:0{}}", plan.scenario, number, std::to_string(plan.matches).size());
    if (plan.record) {
      recorder_.emplace(origin, name_);
    } else {
      unrecorded_.emplace(origin.setup());
    }
  }

  Summary play() && {
    std::vector<FloorPicture> floors;
    if (plan_.maps_deaths && is_first_) floors = pictures_of(world());
    seat_bots();
    while (goes_on()) play_on();
    Summary summary = summarise();
    summary.floors = std::move(floors);
    summary.deaths_by_team = std::move(deaths_).finish();
    summary.outputs = std::move(outputs_).finish();
    if (recorder_) replace_file(*plan_.record / (name_ + ".fray"), std::move(*recorder_).finish());
    return summary;
  }

 private:
  const engine::Battle& battle() const { return recorder_ ? recorder_->battle() : *unrecorded_; }
  const World& world() const { return battle().world(); }
  bool goes_on() const { return steps_ < plan_.max_steps && world().phase != engine::Phase::finished; }

  void apply(const engine::Input& input) {
    if (!goes_on()) return;
    // A bot may have tried a skill whose script refused.
    note_script_errors();
    if (const engine::Verdict refusal = recorder_ ? recorder_->apply(input) : unrecorded_->apply(input)) {
      throw std::logic_error(fmt::format("step {} was refused: {}", steps_ + 1, refusal->reason));
    }
    ++steps_;
    for (bots::Bot& bot : bots_) bot.watch(battle());
    outputs_.read(world());
    if (plan_.maps_deaths) deaths_.read(world());
    note_script_errors();
  }

  void note_script_errors() {
    if (script_error_.empty() && !battle().script_errors().empty()) script_error_ = battle().script_errors().front();
  }

  void seat_bots() {
    const engine::Scenario& scenario = world().scenario();
    const int taken = plan_.seats.value_or(scenario.seats);
    // A key of their own, so that the draw of classes moves none of the battle's dice.
    const engine::DiceKey key = engine::key_from_seed(seed_ + " classes");
    std::int64_t draws = 0;
    engine::Roller roller(key, engine::EntityId::none, draws);
    for (int seat = 0; seat < taken && !scenario.classes.empty(); ++seat) {
      const std::string& drawn = scenario.classes[roller.below(static_cast<int>(scenario.classes.size()))]->name;
      const std::string& chosen = seat < std::ssize(plan_.classes) ? plan_.classes[seat] : drawn;
      lineups_[world().team_of(static_cast<Seat>(seat))].insert(chosen);
      apply(engine::Enter{static_cast<Seat>(seat), chosen});
    }
    engine::Start start;
    for (int seat = taken; seat < scenario.seats; ++seat) start.absent.push_back(static_cast<Seat>(seat));
    apply(start);
    const std::vector<bots::Kind> kinds = plan_.bots_by_seat();
    for (int seat = 0; seat < taken; ++seat) {
      bots_.emplace_back(kinds.at(seat), static_cast<Seat>(seat), seed_);
      apply(engine::Control{static_cast<Seat>(seat), true});
    }
  }

  engine::Command choice_of(bots::Bot& bot) {
    engine::Command command = bot.choose(battle());
    const bots::ScriptLog log = bot.take_log();
    if (script_error_.empty() && !log.errors.empty()) script_error_ = log.errors.front();
    return command;
  }

  void play_on() {
    if (battle().needs_advance()) return apply(engine::Advance{});
    // Nobody pays for a continue here.
    if (world().awaits_continue) {
      const auto seat = std::ranges::find_if(world().seats, &engine::SeatState::in_play);
      return apply(engine::Resign{static_cast<Seat>(seat - world().seats.begin())});
    }
    // With no player to keep pace with, the earliest goes first.
    for (const Seat seat : engine::seats_by_tick(world())) {
      if (!world().in_real_time() && battle().turn_of(seat) != nullptr)
        return apply(choice_of(bots_.at(number_of(seat))));
    }
    for (int seat = 0; seat < std::ssize(world().seats); ++seat) {
      if (const auto command = battle().bot_command(static_cast<Seat>(seat))) apply(*command);
    }
    apply(engine::Advance{1});
  }

  void score_classes(Summary& summary, Team team, const Score& score) const {
    const std::set<std::string>& own = lineups_.at(team);
    std::set<std::string> opposing;
    for (const auto& [other, classes] : lineups_) {
      if (other != team) opposing.insert(classes.begin(), classes.end());
    }
    for (const std::string& name : own) {
      if (opposing.contains(name)) continue;
      summary.classes[name] += score;
      for (const std::string& rival : opposing) {
        if (!own.contains(rival)) summary.matchups[{name, rival}] += score;
      }
    }
  }

  Summary summarise() const {
    const std::optional<engine::Outcome>& outcome = world().outcome;
    const Team winner = outcome ? outcome->winner.value_or(engine::no_team) : engine::no_team;
    Summary summary{.matches = 1, .undecided = winner == engine::no_team ? 1 : 0};
    const std::vector<std::string>& teams = world().scenario().teams;
    for (int index = 0; index < std::ssize(teams); ++index) {
      const auto team = static_cast<Team>(index);
      const Score score{winner == team ? 1 : 0, 1};
      summary.teams[teams[index]] = score;
      if (lineups_.contains(team)) score_classes(summary, team, score);
    }
    summary.endings[std::string(outcome ? name_of(outcome->reason) : "max_turns")] = 1;
    summary.lengths["steps"][steps_] = 1;
    summary.lengths["ticks"][world().tick] = 1;
    summary.lengths["turns"][world().seat_turns] = 1;
    summary.with_script_errors = script_error_.empty() ? 0 : 1;
    summary.script_error = script_error_;
    return summary;
  }

  const Plan& plan_;
  bool is_first_;
  std::string seed_;
  std::string name_;
  // One of these two.
  std::optional<replay::Recorder> recorder_;
  std::optional<engine::Battle> unrecorded_;
  std::vector<bots::Bot> bots_;
  int steps_ = 0;
  Lineups lineups_;
  OutputCounter outputs_;
  DeathCounter deaths_;
  std::string script_error_;
};

}  // namespace

Summary play_match(const Plan& plan, int number) {
  try {
    return Match(plan, number).play();
  } catch (const std::exception& fault) {
    throw std::runtime_error(
        fmt::format("match {}, with the seed {}: {}", number, quote(plan.seed_of(number)), fault.what()));
  }
}

}  // namespace fray::simulate
