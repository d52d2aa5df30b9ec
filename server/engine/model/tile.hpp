#pragma once

#include "fray/engine/model/types.hpp"

namespace fray::engine {

// `none` is outside the field or, in a team's memory, not yet seen.
enum class Tile : std::uint8_t { floor, wall, door, open_door, stairs_down, stairs_up, goal, water, none };
constexpr auto names_of(Tile) { return name_list(".", "#", "+", "'", ">", "<", "*", "~", " "); }

// As packs write them out.
inline constexpr auto terrain_names =
    name_list("floor", "wall", "door", "open_door", "stairs_down", "stairs_up", "goal", "water", "");

constexpr std::string_view name_of_terrain(Tile tile) { return terrain_names[number_of(tile)]; }

// It stops sight and shots.
constexpr bool is_opaque(Tile tile) { return tile == Tile::wall || tile == Tile::door || tile == Tile::none; }
constexpr bool is_walkable(Tile tile) { return !is_opaque(tile) && tile != Tile::water; }
constexpr bool leads_on(Tile tile) { return is_walkable(tile) || tile == Tile::door; }

}  // namespace fray::engine
