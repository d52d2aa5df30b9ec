#pragma once

#include "fray/engine/world/world.hpp"

namespace fray::engine::ai {

// What a bot does with no enemy in sight: it shops and gathers items, and follows its team's leader or, as the leader,
// explores and goes on down.
Action explore(const World& world, Effort& effort, const Entity& self, Roller& roller);

}  // namespace fray::engine::ai
