#pragma once

#include "fray/engine/world/world.hpp"

// What a player does with an item besides using it: putting it into a zone, and handing it over.
namespace fray::engine {

// Whether its holder may move it at all.
Verdict check_handling(const Item* item);

// A zone that is full gives up its top item in exchange.
Verdict check_put(const Entity& entity, const Action& action);
int cost_of_put(const Entity& entity, const Action& action);
void put(World& world, Entity& entity, const Action& action);

Verdict check_give(const World& world, const Entity& entity, const Action& action);
void give(World& world, Entity& entity, const Action& action);

}  // namespace fray::engine
