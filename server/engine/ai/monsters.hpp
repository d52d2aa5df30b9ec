#pragma once

#include "fray/engine/world/world.hpp"

namespace fray::engine::ai {

// What an actor without a seat does now. If the rules refuse it, the actor waits.
Action monster_action(World& world, Entity& self);

}  // namespace fray::engine::ai
