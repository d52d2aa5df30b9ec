#pragma once

#include "fray/engine/world/world.hpp"

namespace fray::engine {

// Throws unless a world that was just decoded is within the ranges on which the rules' arithmetic and indexing rely.
void require_sound(const World& world);

}  // namespace fray::engine
