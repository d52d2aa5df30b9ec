#pragma once

#include "fray/engine/dice.hpp"
#include "fray/engine/scenario.hpp"

namespace fray::engine {

struct Floor {
  Box box;
  Cell start;
  Cell exit;
};

// The floors lie one below another in one grid, a row of nothing apart, so that no rule needs a third coordinate.
struct Terrain {
  // Shared between battles until a door opens. Without cells if there is no map.
  std::shared_ptr<const Grid<Tile>> tiles;
  std::vector<Floor> floors;
  // Generators that failed, and why. The built-in one drew their floors.
  std::vector<std::pair<const Script*, std::string>> failures;

  Tile operator[](Cell cell) const { return tiles->contains(cell) ? (*tiles)[cell] : Tile::none; }
  int floor_of(Cell cell) const;
  void open_doors(std::span<const Cell> doors);
};

Terrain lay_terrain(const Scenario& scenario, const DiceKey& key);

}  // namespace fray::engine
