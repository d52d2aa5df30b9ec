#pragma once

#include "fray/engine/model/dice.hpp"
#include "fray/engine/model/scenario.hpp"

namespace fray::engine {

struct Dungeon {
  Grid<Tile> tiles;
  Cell start;
  Cell exit;
};

// Connected by construction: each room has a corridor to the one before it.
Dungeon generate(const Generator& generator, Roller roller);

}  // namespace fray::engine
