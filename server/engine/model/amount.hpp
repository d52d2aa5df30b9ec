#pragma once

#include <vector>

#include "fray/engine/model/dice.hpp"
#include "fray/engine/model/limits.hpp"

namespace fray::engine {

struct Entity;
struct Stat;

// `50% strength`, `2 * strength`, `- target.armor`.
struct Scaling {
  const Stat* stat = nullptr;
  int percent = 100;
  bool of_target = false;

  friend bool operator==(const Scaling&, const Scaling&) = default;
};

// Whom an amount is worked out for.
struct Parties {
  const Entity& user;
  const Entity& target;
  // In a reaction, the damage that set it off.
  Hp dealt = 0;
};

// How much an effect asks for: the sum of its terms, rounded down once.
struct Amount {
  Dice dice;
  // Of the target's.
  int percent_of_max_hp = 0;
  int percent_of_dealt = 0;
  std::vector<Scaling> scalings;

  Hp roll(Roller roller, const Parties& parties) const;
  // The value of an amount without dice, and the average of one with them.
  Hp mean(const Parties& parties) const;
  // What the stats add, in hundredths.
  std::int64_t from_stats(const Parties& parties) const;

  friend bool operator==(const Amount&, const Amount&) = default;
};

}  // namespace fray::engine
