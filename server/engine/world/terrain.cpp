#include "fray/engine/world/terrain.hpp"

#include <algorithm>

namespace fray::engine {

int Terrain::floor_of(Cell cell) const {
  const auto below = std::ranges::upper_bound(floors, cell.y, {}, [](const Floor& floor) { return floor.box.at.y; });
  return static_cast<int>(below - floors.begin()) - 1;
}

TileMap::TileMap(const TileMap& other) : grid_(other.grid_) {
  if (other.own_ != nullptr) take_own_copy();
}

void TileMap::set(Cell cell, Tile tile) {
  if (own_ == nullptr) take_own_copy();
  (*own_)[cell] = tile;
}

void TileMap::take_own_copy() {
  auto copy = std::make_shared<Grid<Tile>>(*grid_);
  own_ = copy.get();
  grid_ = std::move(copy);
}

}  // namespace fray::engine
