#pragma once

#include "fray/engine/model/dice.hpp"
#include "fray/engine/model/scenario.hpp"

namespace fray::engine {

struct Dungeon {
  Grid<Tile> tiles;
  Cell start;
  Cell exit;
  // Of its rooms, if they are known.
  std::vector<Cell> centres;
};

// Connected by construction: each room has a corridor to the one before it. It lays no patches.
Dungeon generate(const Generator& generator, Roller roller);

}  // namespace fray::engine
