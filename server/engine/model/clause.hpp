#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "fray/engine/model/effect.hpp"

namespace fray::engine {

// Relative to the user, who counts among its allies.
enum class Side : std::uint8_t { enemies, allies, all };

constexpr auto names_of(Side) { return name_list("enemies", "allies", "all"); }

// `allies`, `enemies` and `all` are all those alive in the battle, and `reserve` the first of the user's.
enum class Recipient : std::uint8_t { target, self, allies, enemies, all, giver, reserve };

constexpr auto names_of(Recipient) {
  return name_list("target", "self", "allies", "enemies", "all", "giver", "reserve");
}

// One entry of a list of effects: what happens, and to whom.
struct Clause {
  std::unique_ptr<const Effect> effect;
  Recipient to = Recipient::target;
  // With a radius it reaches those on the side that it `affects`, around the aim or, for `self`, around the user.
  std::optional<int> radius;
  Side affects = Side::enemies;
  // Both are for each recipient. The chance is in percent.
  std::optional<Formula> condition;
  int chance = 100;
  // What AIs take it to be worth to its user, in place of the effect's own guess.
  std::optional<int> worth;

  bool rolls_dice() const { return chance < 100 || (condition && condition->rolls_dice()) || effect->rolls_dice(); }
};

using Effects = std::vector<Clause>;

}  // namespace fray::engine
