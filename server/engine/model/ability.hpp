#pragma once

#include <algorithm>
#include <memory>

#include "fray/engine/model/definition.hpp"
#include "fray/engine/model/effect.hpp"
#include "fray/engine/model/pace.hpp"
#include "fray/engine/model/passives.hpp"
#include "fray/engine/model/zone.hpp"

namespace fray::engine {

// `corpse` is a dead ally, and `reserve` one who is off the field.
enum class Targeting : std::uint8_t { self, ally, enemy, corpse, cell, direction, reserve };

constexpr auto names_of(Targeting) {
  return name_list("self", "ally", "enemy", "corpse", "cell", "direction", "reserve");
}

// A radius lies around the aim; a line and a cone go from the user towards it.
enum class Shape : std::uint8_t { radius, line, cone };
constexpr auto names_of(Shape) { return name_list("radius", "line", "cone"); }

struct Area {
  Shape shape = Shape::radius;
  int size = 1;
};

enum class Timing : std::uint8_t { at_once, after_action, windup };
constexpr auto names_of(Timing) { return name_list("at_once", "after_action", "windup"); }

// Percentages without dice. Where one is absent, nothing is rolled.
struct Odds {
  std::optional<Formula> hit;
  std::optional<Formula> critical;
};

// A blow, or a shot that needs no skill.
struct Attack {
  Formula amount;
  const DamageType* type = nullptr;
  // Beyond 1 it needs a clear line.
  int least_range = 1;
  int range = 1;
};

// A skill or an item.
struct Ability : Definition {
  Look look;
  int cost = standard_cost;
  Targeting target = Targeting::self;
  int range = 1;
  bool line_of_sight = true;
  std::optional<Area> area;
  // Whom an area, a cell or a direction reaches.
  Side affects = Side::enemies;
  Odds odds;
  Effects effects;
  Tally<Resource> price;
  std::vector<Condition> conditions;
  // In a simultaneous round, the highest goes first.
  int priority = 0;

  // Skills only.
  bool cancellable = false;
  // The caster's turns after this one in which it cannot be cast.
  int cooldown = 0;
  Timing timing = Timing::at_once;
  int windup_ticks = 0;
  // Damage interrupts its wind-up.
  bool fragile = false;

  // Items only: it is used by stepping on it, and never carried.
  bool instant = false;
  bool is_usable = true;
  // What becomes of it when it is used. With none of these three it goes where its zone says, or else is used up.
  bool is_kept = false;
  bool is_used_up = false;
  std::optional<const Zone*> after_use;
  Variables variables;
  // These count while it lies in a zone that is in force.
  Passives passives;
  std::optional<Attack> attack;

  bool can_take_back() const { return cancellable || timing != Timing::at_once; }
  bool may_give_an_item() const {
    return std::ranges::any_of(effects, [](const Clause& clause) { return clause.effect->may_give_an_item(); });
  }
};

}  // namespace fray::engine
