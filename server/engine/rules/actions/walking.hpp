#pragma once

#include "fray/engine/world/world.hpp"

namespace fray::engine {

// Steps, doors and stairs.

Verdict check_step(const World& world, const Entity& entity, Direction direction);
// The enemy that a step would attack, if any.
const Entity* enemy_ahead(const World& world, const Entity& entity, Direction direction);
// The energy of a step that strikes nobody.
int cost_of_step(const World& world, const Entity& entity, Direction direction);
bool is_door_ahead(const World& world, const Entity& entity, Direction direction);
// Attacks what is there, opens it, or moves.
void step(World& world, Entity& entity, Direction direction);

Verdict check_stairs(const World& world, Effort& effort, const Entity& entity);
void take_stairs(World& world, Entity& entity);

}  // namespace fray::engine
