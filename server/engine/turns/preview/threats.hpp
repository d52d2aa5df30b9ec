#pragma once

#include <vector>

#include "fray/engine/world/world.hpp"

namespace fray::engine {

// What one enemy could reach in its next turn.
struct Threat {
  EntityId id = EntityId::none;
  std::vector<Run> moves;
  std::vector<Run> cells;
};

struct Threats {
  // Nearest first.
  std::vector<Threat> list;
  bool is_partial = false;
};

// It goes by what the seat's team knows: each enemy's movement, its attack, and the skills that its kind starts with.
Threats threats_to(const World& world, Seat seat);

}  // namespace fray::engine
