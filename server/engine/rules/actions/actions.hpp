#pragma once

#include "fray/engine/world/world.hpp"

namespace fray::engine {

// What one actor can do in its turn, whether a seat or an AI chose it. Ids are true ones.

// The carried item that the action names, and its skill or its item's kind. Null if there is none.
const Item* item_of(const Entity& entity, const Action& action);
const Ability* ability_of(const Entity& entity, const Action& action);

// Everything but the aim and the pack's conditions.
Verdict check_item(const Actor& actor, const Item* item);
Verdict check(const World& world, Effort& effort, const Entity& entity, const Action& action);
// These are for an action that passed `check`.
int cost_of(const World& world, const Entity& entity, const Action& action);
// Whether it is a step or opens a door, and so strikes nobody.
bool is_walk(const World& world, const Entity& entity, const Action& action);
void perform(World& world, Entity& entity, const Action& action);

}  // namespace fray::engine
