#pragma once

#include "fray/engine/model/grid.hpp"
#include "fray/engine/model/knowledge.hpp"
#include "fray/engine/model/tile.hpp"

namespace fray::engine {

// Symmetric shadowcasting.
FieldOfView field_of_view(const Grid<Tile>& tiles, Cell eye, int radius);

// Whether nothing between them `stops` it. For sight, and two cells that do not block that, it is exactly whether each
// is in the other's field of view, at any distance.
bool is_clear_line(const Grid<Tile>& tiles, Cell from, Cell to, Blocks stops = blocks::sight);

// The same, with a function that gives each cell's tile.
bool is_clear_line(Cell from, Cell to, Blocks stops, auto&& tile_at) {
  const Cell span = to - from;
  const auto is_clear = [&](bool up) {
    for (int step = 1; step < steps(span); ++step) {
      if ((blocks_of(tile_at(from + along(span, step, up))) & stops) != 0) return false;
    }
    return true;
  };
  return is_clear(true) || is_clear(false);
}

}  // namespace fray::engine
