#pragma once

#include "fray/engine/world.hpp"

namespace fray::engine::ai {

// What a bot does with no enemy in sight: it gathers items, keeps up with the players on its team, explores, and goes
// on down.
Action explore(const World& world, const Entity& self, Roller& roller);

}  // namespace fray::engine::ai
