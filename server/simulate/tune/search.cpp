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
// In the first rounds. Their number falls to none.
constexpr int most_rivals = 4;
constexpr int scouted_choices = 60;
constexpr double widest_scouted_offset = 0.5;
// A leader that is this likely to pass for so many rounds ends the search.
constexpr double sure_chance = 0.95;
constexpr int sure_rounds = 3;

int even(double matches) { return 2 * static_cast<int>(matches / 2); }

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
      const double chance = chooser(model_).chance_of_all(leader_);
      sure = leader_ == before && chance >= sure_chance ? sure + 1 : 0;
      trials_.note({round, rounds, leader_, chance});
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

  void learn_from(const std::vector<Batch>& batches) {
    play(Stage::searching, batches, evidence_);
    for (const Batch& batch : batches) {
      left_ -= batch.matches;
      played_ += batch.matches;
    }
    // With more matches, it can afford to look only at nearer ones.
    const double reach = 2 * std::pow(150.0 * fixtures_ / played_, 0.25);
    // The second fit is around the new leader.
    for (int fits = 0; fits < 2; ++fits) {
      model_.fit(evidence_, leader_, reach);
      leader_ = best_by(model_);
    }
  }

  // What more matches there are worth: most where the rate is little known, and may or may not meet its target.
  double doubt_about(int fixture, const Choice& choice) const {
    double doubt = 0;
    for (const Goal& goal : design_.goals) {
      const double risk = std::clamp(1 - chooser(model_).chance_of(goal, choice), 0.05, 0.5);
      for (const Goal::Term& term : goal.terms) {
        if (design_.contests[term.contest].fixture != fixture) continue;
        doubt = std::max(doubt, std::sqrt(risk * std::min(model_.estimate(term.contest, choice).variance, 1.0)));
      }
    }
    return doubt;
  }

  // The leader races rivals that would be best if the model were off by as much as it may be. One that the evidence has
  // ruled out is not drawn again.
  std::vector<Batch> batches_of(int round) {
    std::vector<Choice> racers{leader_};
    for (int rival = 0; rival < most_rivals - ((round - 1) * most_rivals / (rounds - 2)); ++rival) {
      Vector draws(model_.unknowns());
      for (double& draw : draws) draw = normal();
      racers.push_back(best_by(model_.drawn(std::move(draws))));
    }
    std::vector<Batch> batches;
    Vector claims;
    for (const Choice& racer : racers) {
      for (Batch& batch : everywhere(racer, 0)) {
        claims.push_back(doubt_about(batch.fixture, racer) * (&racer == racers.data() ? 2 : 1));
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
