#pragma once

#include "fray/content/node.hpp"
#include "fray/content/sources.hpp"

namespace fray::content {

std::optional<engine::Tileset> read_tileset(const Node& node, Sources& sources);
// The number of a tile. The pack's tileset must have been read.
std::optional<int> read_sprite(const Node& node, const std::optional<engine::Tileset>& tileset);

}  // namespace fray::content
