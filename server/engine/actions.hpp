#pragma once

#include "fray/engine/input.hpp"
#include "fray/engine/world.hpp"

// What an actor can do in its turn, for seats and AIs alike. Cancelling is in takeback.hpp.
namespace fray::engine {

Verdict check(const World& world, const Entity& entity, const Action& action);

// Both take an action that passed `check`. `perform` returns the cost.
bool is_free(const Entity& entity, const Action& action);
int perform(World& world, Entity& entity, const Action& action);

// The skill or item that an action names; null if the actor has none such.
const Ability* ability_of(const Entity& entity, const Action& action);

}  // namespace fray::engine
