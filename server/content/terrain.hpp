#pragma once

#include "fray/content/node.hpp"

namespace fray::content {

// In the order of `engine::Tile`, without `none`.
inline constexpr auto built_in_terrain = std::span(engine::terrain_names).first<number_of(engine::Tile::none)>();

// Reads a kind's glyph and what it blocks, and gives it its tile. It comes before all that could name a terrain.
void add_tile(const Node& body, engine::Pack& pack, engine::TerrainKind& kind);
void read_terrain(Fields& fields, const engine::Pack& pack, engine::TerrainKind& kind);

// The built-in ones first.
std::vector<engine::Tile> all_tiles(const engine::Pack& pack);
std::vector<std::string_view> names_of_tiles(const engine::Pack& pack, std::span<const engine::Tile> tiles);

// The terrain of that name, which may be any.
std::optional<engine::Tile> read_tile(const Node& node, const engine::Pack& pack);
// The same for one that can be laid anywhere: floor, wall, water or the pack's own.
std::optional<engine::Tile> look_up_ground(const Node& where, std::string_view name, const engine::Pack& pack);

}  // namespace fray::content
