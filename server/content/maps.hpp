#pragma once

#include "fray/content/node.hpp"

namespace fray::content {

// Null if the map is absent or has no usable shape.
std::shared_ptr<const engine::Grid<engine::Tile>> read_map(const Node& node);

}  // namespace fray::content
