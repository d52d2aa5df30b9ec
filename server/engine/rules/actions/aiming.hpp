#pragma once

#include "fray/engine/rules/actions/conditions.hpp"
#include "fray/engine/rules/effects/applying.hpp"
#include "fray/engine/world/world.hpp"

namespace fray::engine {

// Where a skill or an item may be aimed, and whom it then reaches. No answer here depends on what the user's team
// cannot see.

// Without a map, what would be aimed at a place is aimed at an actor.
Targeting targeting_of(const World& world, const Ability& ability);

// Whether nothing stops a shot from the user to one of those cells.
bool has_line(const World& world, const Entity& user, const Box& box);
Verdict check_direction(const World& world, std::optional<Direction> direction);

Verdict check_aim(const World& world, const Entity& user, const Ability& ability, const Action& action);
Verdict check_cell(const World& world, const Entity& user, const Ability& ability, Cell cell);
// These two are for an action that passed `check_aim`. The first refuses one that has no room to do anything.
Verdict check_room(const World& world, Effort& effort, const Entity& user, const Ability& ability,
                   const Action& action);
Aim aim_of(const World& world, const Entity& user, const Ability& ability, const Action& action);

inline Verdict check_use(const World& world, Effort& effort, const Entity& user, const Ability& ability,
                         const Action& action) {
  if (Verdict refusal = check_conditions(world, effort, user, action, Conditions::without_the_aim)) return refusal;
  if (Verdict refusal = check_aim(world, user, ability, action)) return refusal;
  if (Verdict refusal = check_conditions(world, effort, user, action, Conditions::on_the_aim)) return refusal;
  return check_room(world, effort, user, ability, action);
}

// Whether it is a ray that reaches beyond its user's sight, so that its team does not know where it ends.
bool may_end_out_of_sight(const World& world, const Entity& user, const Ability& ability, const Aim& aim);

// As things stand when it takes effect: a target that has died or got away since is not reached.
Use use_of(const World& world, Effort& effort, const Entity& user, const Ability& ability, const Aim& aim);

// For a use that is taking effect: see unseen.hpp.
void note_reach_of_aim(World& world, const Entity& user, const Ability& ability, const Aim& aim, const Use& use);

// An actor that the user's team sees; null for any other id.
const Entity* find_seen(const World& world, const Entity& user, EntityId id);

}  // namespace fray::engine
