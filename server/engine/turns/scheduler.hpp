#pragma once

#include "fray/engine/world/world.hpp"

namespace fray::engine {

// The next booking that still holds, left on top of the queue, in time logarithmic in the number of entities. If the
// tick's pass is over, entities join and leave first.
std::optional<Booking> next_booking(World& world);

void advance_to(World& world, Tick tick);

}  // namespace fray::engine
