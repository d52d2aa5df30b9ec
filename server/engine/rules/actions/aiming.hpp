#pragma once

#include "fray/engine/rules/effects/applying.hpp"
#include "fray/engine/world/world.hpp"

namespace fray::engine {

// Where a skill or an item may be aimed, and whom it then reaches. No answer here depends on what the user's team
// cannot see.

// Without a map, what would be aimed at a place is aimed at an actor.
Targeting targeting_of(const World& world, const Ability& ability);

Verdict check_aim(const World& world, const Entity& user, const Ability& ability, const Action& action);
Verdict check_cell(const World& world, const Entity& user, const Ability& ability, Cell cell);
// For an action that passed `check_aim`.
Aim aim_of(const World& world, const Entity& user, const Ability& ability, const Action& action);

// As things stand when it takes effect: a target that has died or got away since is not reached.
Use use_of(const World& world, Effort& effort, const Entity& user, const Ability& ability, const Aim& aim);

// An actor that the user's team sees; null for any other id.
const Entity* find_seen(const World& world, const Entity& user, EntityId id);

}  // namespace fray::engine
