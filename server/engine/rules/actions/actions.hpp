#pragma once

#include "fray/engine/world/world.hpp"

namespace fray::engine {

// What one actor can do in its turn, whether a seat or an AI chose it. Ids are true ones.

// The skill or carried item that the action names; null if there is none.
const Ability* ability_of(const Entity& entity, const Action& action);

Verdict check(const World& world, Effort& effort, const Entity& entity, const Action& action);
// These are for an action that passed `check`.
int cost_of(const World& world, const Entity& entity, const Action& action);
// Whether it is a step or opens a door, and so strikes nobody.
bool is_walk(const World& world, const Entity& entity, const Action& action);
void perform(World& world, Entity& entity, const Action& action);

}  // namespace fray::engine
