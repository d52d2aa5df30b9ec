#pragma once

#include "fray/engine/world.hpp"

// The only way to an actor's HP.
namespace fray::engine {

void add_factor(World& world, Entity& target, const Factor& factor);

// Settles every ledger that the turn touched. Under `at_turn_end`, this is where actors die.
void settle_ledgers(World& world);

}  // namespace fray::engine
