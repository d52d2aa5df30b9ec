#include "fray/simulate/tune/search.hpp"

#include <algorithm>
#include <limits>
#include <numbers>
#include <random>

#include "fray/simulate/tune/chooser.hpp"

namespace fray::simulate {
namespace {

constexpr int rounds = 12;
// Shares of the budget. The rounds get the rest.
constexpr double confirming_share = 0.3;
constexpr double opening_share = 0.1;
constexpr std::size_t most_finalists = 3;
// No new finalist enters in these.
constexpr int closing_rounds = 2;
// One fewer every second round.
constexpr int most_outsiders = 4;
constexpr double outsiders_handicap = 0.3;
// In logits, at 150 matches for each fixture.
constexpr double judging_reach = 2;
constexpr int scouted_choices = 60;
constexpr double widest_scouted_offset = 0.5;
// A leader that is this likely to pass for so many rounds ends the search.
constexpr double sure_chance = 0.95;
constexpr int sure_rounds = 3;

int even(double matches) { return 2 * static_cast<int>(matches / 2); }

struct Racer {
  Choice choice;
  double cost = 0;
  double chance = 0;
};

class Search {
 public:
  Search(const Design& design, const Budget& budget, std::string_view seed, Trials& trials)
      : design_(design),
        budget_(budget),
        trials_(trials),
        fixtures_(static_cast<int>(design.fixtures.size())),
        confirming_(even(confirming_share * budget.matches / fixtures_)),
        left_(budget.matches - (confirming_ * fixtures_)),
        model_(design),
        leader_(design.present()) {
    std::seed_seq sequence(seed.begin(), seed.end());
    dice_.seed(sequence);
  }

  Found run() && {
    if (budget_.scouting > 0) scout();
    learn_from(everywhere(leader_, even(opening_share * budget_.matches / fixtures_)));
    for (int round = 1, sure = 0; round <= rounds && sure < sure_rounds && !trials_.is_stopped(); ++round) {
      const Choice before = leader_;
      learn_from(batches_of(round));
      sure = leader_ == before && finalists_[0].chance >= sure_chance ? sure + 1 : 0;
      trials_.note({round, rounds, leader_, finalists_[0].chance});
    }
    Found found{leader_, std::move(evidence_)};
    play(Stage::confirming, everywhere(leader_, confirming_), found.confirmed);
    return found;
  }

 private:
  Chooser chooser(const Model& model) const { return {design_, model, confirming_, is_allowed_}; }

  // The library's distributions differ between systems.
  double uniform() { return (static_cast<double>(dice_()) + 0.5) / 0x1p32; }
  double normal() {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }

  std::vector<Batch> everywhere(const Choice& choice, int matches) const {
    std::vector<Batch> batches;
    batches.reserve(fixtures_);
    for (int fixture = 0; fixture < fixtures_; ++fixture) batches.push_back({fixture, choice, matches});
    return batches;
  }

  void play(Stage stage, const std::vector<Batch>& batches, Evidence& evidence) {
    if (trials_.is_stopped()) return;
    const std::vector<Scores> results = trials_.play(stage, batches);
    for (std::size_t index = 0; index < batches.size(); ++index) {
      const Batch& batch = batches[index];
      Scores& scores = evidence[{batch.fixture, design_.seen_from(batch.fixture, batch.choice)}];
      for (const auto& [name, score] : results[index]) scores[name] += score;
    }
  }

  Choice random_choice() {
    Choice choice;
    for (const Varied& varied : design_.varied) {
      std::vector<int> near;
      for (int place = 0; place < std::ssize(varied.values); ++place) {
        if (std::abs(place - varied.present) <= 1 || std::abs(varied.offsets[place]) <= widest_scouted_offset)
          near.push_back(place);
      }
      choice.push_back(near[dice_() % near.size()]);
    }
    return choice;
  }

  void scout() {
    const int choices = std::min(scouted_choices, budget_.scouting / (2 * fixtures_));
    std::vector<Batch> batches;
    for (int count = 0; count < choices; ++count) {
      const Choice choice = random_choice();
      if (!trials_.is_valid(choice)) continue;
      std::ranges::move(everywhere(choice, even(1.0 * budget_.scouting / choices / fixtures_)),
                        std::back_inserter(batches));
    }
    Evidence scouted;
    play(Stage::scouting, batches, scouted);
    model_.fit(scouted, leader_, std::numeric_limits<double>::infinity());
    model_.keep_slopes_as_hints();
  }

  // Checking a choice loads a pack, so only the best is checked, and then ruled out if need be.
  Choice best_by(const Model& model) {
    for (int tries = 0; tries < 50; ++tries) {
      Choice choice = chooser(model).best(leader_);
      if (trials_.is_valid(choice)) return choice;
      invalid_.insert(std::move(choice));
    }
    return leader_;
  }

  // Each finalist is judged by a model that is fitted around it, so mostly by its own matches.
  void learn_from(const std::vector<Batch>& batches) {
    play(Stage::searching, batches, evidence_);
    for (const Batch& batch : batches) {
      left_ -= batch.matches;
      played_ += batch.matches;
    }
    // With more matches, it can afford to look only at nearer ones.
    const double reach = judging_reach * std::pow(150.0 * fixtures_ / played_, 0.25);
    for (Racer& racer : finalists_) {
      model_.fit(evidence_, racer.choice, reach);
      racer.cost = chooser(model_).cost_of(racer.choice);
      racer.chance = chooser(model_).chance_of_all(racer.choice);
    }
    std::ranges::stable_sort(finalists_, {}, &Racer::cost);
    finalists_.resize(std::min(finalists_.size(), most_finalists));
    leader_ = finalists_[0].choice;
    // To propose the next one, it looks further.
    model_.fit(evidence_, leader_, 2 * reach);
  }

  // What more matches there are worth: most where the rate is little known, and may or may not meet its target.
  double doubt_about(int fixture, const Choice& choice) const {
    // However sure the model is, only matches at this very choice can show a threshold.
    const auto own = evidence_.find({fixture, design_.seen_from(fixture, choice)});
    const std::int64_t played = own == evidence_.end() || own->second.empty() ? 0 : own->second.begin()->second.played;
    const double unseen = 4 / static_cast<double>(played + 16);
    double doubt = 0;
    for (const Goal& goal : design_.goals) {
      const double risk = std::clamp(1 - chooser(model_).chance_of(goal, choice), 0.15, 0.5);
      for (const Goal::Term& term : goal.terms) {
        if (design_.contests[term.contest].fixture != fixture) continue;
        doubt =
            std::max(doubt, std::sqrt(risk * std::min(model_.estimate(term.contest, choice).variance + unseen, 1.0)));
      }
    }
    return doubt;
  }

  // The model's own favourite joins the finalists, but not so late that it could win on the model's word alone.
  void enter_favourite(int round) {
    if (round > rounds - closing_rounds) return;
    const Choice favourite = best_by(model_);
    if (std::ranges::count(finalists_, favourite, &Racer::choice) == 0)
      finalists_.push_back({favourite, chooser(model_).cost_of(favourite)});
  }

  // The finalists race, and with them outsiders that would be best if the model were off by as much as it may be.
  std::vector<Batch> batches_of(int round) {
    enter_favourite(round);
    std::vector<Racer> racers = finalists_;
    const double least_cost = std::ranges::min(racers, {}, &Racer::cost).cost;
    const int outsiders = most_outsiders - ((round - 1) / 2);
    for (int count = 0; count < outsiders; ++count) {
      Vector draws(model_.unknowns());
      for (double& draw : draws) draw = normal();
      racers.push_back({best_by(model_.drawn(std::move(draws))), least_cost + outsiders_handicap});
    }
    std::vector<Batch> batches;
    Vector claims;
    for (const auto& [choice, cost, chance] : racers) {
      for (Batch& batch : everywhere(choice, 0)) {
        claims.push_back(doubt_about(batch.fixture, choice) * std::exp(2 * (least_cost - cost)));
        batches.push_back(std::move(batch));
      }
    }
    for (int left = even(1.0 * left_ / (rounds - round + 1)); left > 0; left -= 2) {
      const auto strongest = std::ranges::max_element(claims);
      int& matches = batches[strongest - claims.begin()].matches;
      *strongest *= (matches + 1.0) / (matches + 3.0);
      matches += 2;
    }
    std::erase_if(batches, [](const Batch& batch) { return batch.matches == 0; });
    return batches;
  }

  const Design& design_;
  Budget budget_;
  Trials& trials_;
  int fixtures_;
  // For each fixture.
  int confirming_;
  int left_;
  int played_ = 0;
  std::mt19937 dice_;
  Model model_;
  // The best of them is the leader.
  std::vector<Racer> finalists_{{design_.present()}};
  Choice leader_;
  Evidence evidence_;
  std::set<Choice> invalid_;
  Chooser::Filter is_allowed_ = [this](const Choice& choice) { return !invalid_.contains(choice); };
};

}  // namespace

Found search(const Design& design, const Budget& budget, std::string_view seed, Trials& trials) {
  return Search(design, budget, seed, trials).run();
}

}  // namespace fray::simulate
