#include "fray/engine/model/amount.hpp"

#include "fray/engine/model/stats.hpp"

namespace fray::engine {
namespace {

std::int64_t fixed_part(const Amount& amount, const Parties& parties) {
  const std::int64_t max_hp = parties.target.is_actor() ? parties.target.actor().ledger.max_hp() : 0;
  const std::int64_t shares =
      (max_hp * amount.percent_of_max_hp) + (std::int64_t{parties.dealt} * amount.percent_of_dealt);
  return floor_div(shares + amount.from_stats(parties), 100);
}

}  // namespace

Hp Amount::roll(Roller roller, const Parties& parties) const { return roller.roll(dice, fixed_part(*this, parties)); }

Hp Amount::mean(const Parties& parties) const {
  return as_amount(fixed_part(*this, parties) + dice.bonus + (std::int64_t{dice.count} * (dice.sides + 1) / 2));
}

std::int64_t Amount::from_stats(const Parties& parties) const {
  std::int64_t sum = 0;
  for (const Scaling& term : scalings) {
    sum += std::int64_t{stat_of(term.of_target ? parties.target : parties.user, *term.stat)} * term.percent;
  }
  return sum;
}

}  // namespace fray::engine
