#pragma once

#include "fray/engine/world/world.hpp"

namespace fray::engine {

bool still_holds(const World& world, const Booking& booking);

// The next booking that still holds, left on top of the queue, in time logarithmic in the number of entities. If the
// tick's pass is over, entities join and leave first.
std::optional<Booking> next_booking(World& world);

void advance_to(World& world, Tick tick);

// The next tick on which the scenario itself does something.
Tick next_alarm(const World& world);
// A seat's turn, or a simultaneous round, is only opened.
void play_booking(World& world, const Booking& booking);

}  // namespace fray::engine
