#pragma once

#include "fray/engine/world/world.hpp"

namespace fray::engine {

// A world with the scenario's floors drawn, and nobody on them.
World empty_world(Setup setup);

inline bool on_same_floor(const World& world, Cell a, Cell b) {
  return world.terrain.floors.size() < 2 || world.terrain.floor_of(a) == world.terrain.floor_of(b);
}

}  // namespace fray::engine
