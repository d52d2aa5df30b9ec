#pragma once

#include "fray/engine/world.hpp"

namespace fray::engine {

// To be called whenever an entity's pace gets a new due tick.
void book_turn(World& world, const Entity& entity);
void book_start(World& world, const Entity& entity);
void book_windup(World& world, const Entity& caster, const Windup& windup);

// The next booking that still holds, left on top of the queue, in time logarithmic in the number of entities. If the
// tick's pass is over, entities join and leave first.
std::optional<Booking> next_booking(World& world);

void advance_to(World& world, Tick tick);

}  // namespace fray::engine
