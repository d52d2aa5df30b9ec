#pragma once

#include "fray/engine/model/scenario.hpp"

namespace fray::engine {

struct Floor {
  Box box;
  Cell start;
  Cell exit;
};

// Points to a map. Battles share one until they change it, and from then on each has its own.
class TileMap {
 public:
  explicit TileMap(std::shared_ptr<const Grid<Tile>> grid) : grid_(std::move(grid)) {}

  TileMap(const TileMap& other);
  TileMap& operator=(const TileMap& other) { return *this = TileMap(other); }
  TileMap(TileMap&&) = default;
  TileMap& operator=(TileMap&&) = default;
  ~TileMap() = default;

  const Grid<Tile>& operator*() const { return *grid_; }
  const Grid<Tile>* operator->() const { return grid_.get(); }

  void set(Cell cell, Tile tile);

 private:
  void take_own_copy();

  std::shared_ptr<const Grid<Tile>> grid_;
  // The same grid, once it is its own.
  Grid<Tile>* own_ = nullptr;
};

// The floors lie one below another in one grid, a row of nothing apart, so that no rule needs a third coordinate.
struct Terrain {
  // Without cells if there is no map.
  TileMap tiles;
  std::vector<Floor> floors;
  // Generators that failed, and why. The built-in one drew their floors.
  std::vector<std::pair<const Script*, std::string>> failures;
  // By generators.
  std::vector<std::string> printed;
  Compass compass;

  Tile operator[](Cell cell) const { return tiles->contains(cell) ? (*tiles)[cell] : Tile::none; }
  int floor_of(Cell cell) const;
};

}  // namespace fray::engine
