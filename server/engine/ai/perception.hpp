#pragma once

#include "fray/engine/world.hpp"

namespace fray::engine::ai {

// An AI acts only on what its actor can see. One on a side with seats shares that side's sight.

bool perceives(const World& world, const Entity& self, const Entity& other);
// The living actors on that side, nearest first.
std::vector<const Entity*> perceived(const World& world, const Entity& self, Side side);

// Remembers where an enemy was last seen, until the actor has been there.
void track_quarry(const World& world, Entity& self);

}  // namespace fray::engine::ai
