#pragma once

#include "fray/engine/world/world.hpp"

namespace fray::engine {

// For each actor of a pool that has just died: its triggers, its loot, and its killer's experience and triggers.
void follow_up_death(World& world, Entity& victim, Entity* killer, const Occasion& occasion);

void settle_touched_ledgers(World& world);
// Settles every ledger that the turn touched. Under `at_turn_end`, this is where actors die.
inline void settle_ledgers(World& world) {
  if (!world.unsettled.empty()) settle_touched_ledgers(world);
}

// For a resignation: it dies whatever protects it, and sets off nothing.
void kill_outright(World& world, Entity& entity);

}  // namespace fray::engine
