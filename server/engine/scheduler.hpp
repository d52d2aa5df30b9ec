#pragma once

#include "fray/engine/world.hpp"

namespace fray::engine {

// To be called whenever an entity's pace gets a new due tick.
void book_turn(World& world, const Entity& entity);

// Jumps to the next turn, in time logarithmic in the number of entities. Null if nothing will ever act again.
Entity* next_turn(World& world);

}  // namespace fray::engine
