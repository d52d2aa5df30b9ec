#pragma once

#include "fray/content/maps.hpp"
#include "fray/content/tiled/tiles.hpp"

namespace fray::content::tiled {

// Turns an object layer's pixels into the cells of the map.
struct Frame {
  engine::Size tile;
  // The map's top left, which in an infinite map may be anywhere.
  engine::Cell origin;
  // Of the layer and its groups, in pixels.
  double shift_x = 0;
  double shift_y = 0;

  Frame inside(const Node& layer) const;
};

// Adds the spawn that an object stands for. One that names nothing, such as a note, stands for none.
void read_object(const Node& object, const Frame& frame, const Tilesets& tilesets, const engine::Pack& pack, Map& map);

}  // namespace fray::content::tiled
