#pragma once

#include "fray/engine/model/grid.hpp"
#include "fray/engine/model/knowledge.hpp"
#include "fray/engine/model/tile.hpp"

namespace fray::engine {

// Symmetric shadowcasting.
FieldOfView field_of_view(const Grid<Tile>& tiles, Cell eye, int radius);

// For two cells that are not opaque, exactly whether each is in the other's field of view, at any distance.
bool is_clear_line(const Grid<Tile>& tiles, Cell from, Cell to);

}  // namespace fray::engine
