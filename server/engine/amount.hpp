#pragma once

#include "fray/engine/dice.hpp"
#include "fray/engine/limits.hpp"

namespace fray::engine {

// How much an effect asks for: dice, plus a share of the target's maximum HP, rounded down.
struct Amount {
  Dice dice;
  int percent_of_max_hp = 0;

  Hp resolve(Roller roller, Hp target_max_hp) const {
    const std::int64_t share = std::int64_t{target_max_hp} * percent_of_max_hp / 100;
    return roller.roll(dice, share);
  }

  friend bool operator==(const Amount&, const Amount&) = default;
};

}  // namespace fray::engine
