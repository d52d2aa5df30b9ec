#pragma once

#include "fray/engine/world.hpp"

namespace fray::engine {

// Plays turns until a seat must choose, the battle ends, or the step reaches its limit.
void run_turns(World& world);

void close_turn(World& world, Entity& entity, int cost);

}  // namespace fray::engine
