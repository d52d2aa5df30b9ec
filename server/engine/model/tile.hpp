#pragma once

#include "fray/engine/model/types.hpp"

namespace fray::engine {

// `none` is outside the field or, in a team's memory, not yet seen. Later values are a pack's own: see `own_tile`.
enum class Tile : std::uint8_t { floor, wall, door, open_door, stairs_down, stairs_up, goal, water, none };

// Of the built-in tiles, as maps draw them and as packs write them out.
inline constexpr std::string_view built_in_glyphs = ".#+'><*~ ";
inline constexpr auto terrain_names =
    name_list("floor", "wall", "door", "open_door", "stairs_down", "stairs_up", "goal", "water", "");

// What a tile stops, a bit for each.
using Blocks = std::uint8_t;
namespace blocks {
inline constexpr Blocks walking = 1;
inline constexpr Blocks sight = 2;
inline constexpr Blocks shots = 4;
inline constexpr Blocks all = 7;
// In the order of the bits.
inline constexpr auto names = name_list("walking", "sight", "shots");
}  // namespace blocks

inline constexpr int most_own_tiles = 30;

// A pack's tile says in its number what it blocks, so that sight and paths need no pack.
constexpr Tile own_tile(int place, Blocks stops) {
  return static_cast<Tile>(number_of(Tile::none) + 1 + (place * (blocks::all + 1)) + stops);
}

constexpr bool is_own(Tile tile) { return tile > Tile::none; }
// Among the pack's kinds.
constexpr int place_of(Tile own) { return (number_of(own) - number_of(Tile::none) - 1) / (blocks::all + 1); }

inline constexpr auto blocks_by_tile = [] {
  std::array<Blocks, 256> table{};
  for (const Tile tile : {Tile::wall, Tile::door, Tile::none}) table[number_of(tile)] = blocks::all;
  table[number_of(Tile::water)] = blocks::walking;
  for (int place = 0; place < most_own_tiles; ++place) {
    for (Blocks stops = 0; stops <= blocks::all; ++stops) table[number_of(own_tile(place, stops))] = stops;
  }
  return table;
}();

constexpr Blocks blocks_of(Tile tile) { return blocks_by_tile[number_of(tile)]; }
constexpr bool blocks_sight(Tile tile) { return (blocks_of(tile) & blocks::sight) != 0; }
constexpr bool blocks_shots(Tile tile) { return (blocks_of(tile) & blocks::shots) != 0; }
constexpr bool is_walkable(Tile tile) { return (blocks_of(tile) & blocks::walking) == 0; }
// Nothing can be there, or be aimed there.
constexpr bool is_solid(Tile tile) { return !is_walkable(tile) && blocks_shots(tile); }
constexpr bool leads_on(Tile tile) { return is_walkable(tile) || tile == Tile::door; }

}  // namespace fray::engine
