#include "fray/simulate/tune/chooser.hpp"

#include <algorithm>
#include <limits>
#include <numbers>

namespace fray::simulate {
namespace {

// In the logarithm of the chance to pass: one more change must make passing about a fifth more likely.
constexpr double cost_of_a_change = 0.2;
constexpr double cost_of_an_offset = 0.4;
// Beyond this a miss costs ever less, so that one hopeless target does not spoil all the others.
constexpr double hopeless = 6;

constexpr std::size_t no_number = std::numeric_limits<std::size_t>::max();

double chance_above(double deviations) { return std::erfc(deviations / std::numbers::sqrt2) / 2; }

// It takes the nearer tail, which keeps its digits.
double chance_between(double from, double to) {
  return from > 0 ? chance_above(from) - chance_above(to) : chance_above(-to) - chance_above(-from);
}

double within_reason(double rate) { return std::clamp(rate, 1e-9, 1 - 1e-9); }

// The present place, and the nearest on either side that is a marked change.
std::vector<int> leaps_from(const Varied& varied, int start) {
  constexpr double marked_offset = 0.25;
  std::vector<int> places{varied.present};
  for (const int step : {-1, 1}) {
    const int end = step < 0 ? 0 : static_cast<int>(varied.values.size()) - 1;
    int place = start;
    while (place != end && std::abs(varied.offsets[place] - varied.offsets[start]) < marked_offset) place += step;
    places.push_back(place);
  }
  return places;
}

}  // namespace

double Chooser::chance_of(const Goal& goal, const Choice& choice) const {
  const auto count = static_cast<double>(goal.terms.size());
  double rate = 0;
  double variance = 0;
  double undecided = 0;
  for (const auto& [contest, is_reversed] : goal.terms) {
    const Estimate estimate = model_.estimate(contest, choice);
    const double own = within_reason(rate_at(is_reversed ? -estimate.mean : estimate.mean));
    rate += own / count;
    variance += estimate.variance * std::pow(own * (1 - own) / count, 2);
    undecided += model_.undecided(contest) / count;
  }
  // The model counts half of the undecided matches as won, and a target does not.
  const double low = std::min(goal.target.low + (undecided / 2), 0.98);
  const double high = std::max(goal.target.high + (undecided / 2), low + 0.001);
  const double nearest = std::clamp(std::clamp(rate, low, high), 0.05, 0.95);
  const double spread =
      std::sqrt((variance / std::pow(rate * (1 - rate), 2)) + (1 / (confirming_ * count * nearest * (1 - nearest))));
  constexpr double endless = std::numeric_limits<double>::infinity();
  return chance_between(goal.target.low == 0 ? -endless : (logit(low) - logit(rate)) / spread,
                        high >= 1 ? endless : (logit(high) - logit(rate)) / spread);
}

double Chooser::chance_of_all(const Choice& choice) const {
  // A matchup and its reverse stand or fall together.
  double chance = 1;
  for (const Goal& goal : design_.goals) chance *= std::pow(chance_of(goal, choice), goal.weight);
  return chance;
}

Chooser::Rated Chooser::rated(Choice choice) const {
  double cost = 0;
  for (const Goal& goal : design_.goals) {
    const double surprise = -std::log(std::max(chance_of(goal, choice), std::numeric_limits<double>::min()));
    cost += goal.weight * hopeless * std::log1p(surprise / hopeless);
  }
  for (std::size_t number = 0; number < choice.size(); ++number) {
    const Varied& varied = design_.varied[number];
    if (choice[number] != varied.present)
      cost += cost_of_a_change + (cost_of_an_offset * std::abs(varied.offsets[choice[number]]));
  }
  return {std::move(choice), cost};
}

std::vector<int> Chooser::steps_from(const Choice& choice, std::size_t number) const {
  const Varied& varied = design_.varied[number];
  const int last = static_cast<int>(varied.values.size()) - 1;
  std::vector<int> places{varied.present, 0, last};
  for (int step = 1; step < last; step += 1 + (step / 2)) {
    if (choice[number] - step > 0) places.push_back(choice[number] - step);
    if (choice[number] + step < last) places.push_back(choice[number] + step);
  }
  return places;
}

// Takes the best move of one number, again and again.
Chooser::Rated Chooser::descend(Choice start, std::size_t fixed_number) const {
  Rated best = rated(std::move(start));
  for (Choice from; from != best.choice;) {
    from = best.choice;
    for (std::size_t number = 0; number < from.size(); ++number) {
      if (number == fixed_number) continue;
      for (const int place : steps_from(from, number)) {
        Choice next = from;
        next[number] = place;
        if (Rated other = rated(std::move(next)); other.cost < best.cost - 1e-4 && is_allowed_(other.choice))
          best = std::move(other);
      }
    }
  }
  return best;
}

Choice Chooser::best(const Choice& start) const {
  Rated best = std::min(descend(start, no_number), descend(design_.present(), no_number),
                        [](const Rated& a, const Rated& b) { return a.cost < b.cost; });
  // Where classes beat each other in a ring, no one move helps. So each number is also held at another value, while the
  // rest make up for it.
  for (std::size_t number = 0; number < start.size(); ++number) {
    for (const int place : leaps_from(design_.varied[number], best.choice[number])) {
      Choice held = best.choice;
      held[number] = place;
      if (held == best.choice || !is_allowed_(held)) continue;
      if (Rated other = descend(held, number); other.cost < best.cost) best = descend(other.choice, no_number);
    }
  }
  return best.choice;
}

}  // namespace fray::simulate
