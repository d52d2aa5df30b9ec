#pragma once

#include "fray/engine/grid.hpp"
#include "fray/engine/sight/knowledge.hpp"
#include "fray/engine/tile.hpp"

namespace fray::engine {

// Symmetric shadowcasting.
FieldOfView field_of_view(const Grid<Tile>& tiles, Cell eye, int radius);

// For two cells that are not opaque, exactly whether each is in the other's field of view, at any distance.
bool is_clear_line(const Grid<Tile>& tiles, Cell from, Cell to);

}  // namespace fray::engine
