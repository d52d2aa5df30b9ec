#pragma once

#include <cstddef>
#include <cstdint>

// Each is listed in docs/limits.md.
namespace fray::content::limits {

inline constexpr std::size_t pack_bytes = std::size_t{8} << 20;
inline constexpr std::size_t setup_bytes = std::size_t{1} << 20;
inline constexpr std::size_t files = 256;
inline constexpr std::size_t path_bytes = 255;
inline constexpr int nesting = 32;
inline constexpr std::size_t definitions = 10'000;
inline constexpr std::size_t name_characters = 64;
inline constexpr std::size_t description_characters = 1024;
inline constexpr std::size_t glyph_bytes = 32;
inline constexpr std::size_t meta_bytes = 4096;
inline constexpr std::size_t ref_bytes = 256;
inline constexpr std::size_t effects = 32;
inline constexpr std::size_t tags = 16;
// Of a named formula, and of what a player is told when an action is not allowed.
inline constexpr std::size_t formula_bytes = 1024;
inline constexpr std::size_t sentence_characters = 200;
inline constexpr int modifier_order = 1000;
// Of an actor's stats, resources, items, loot and variables, a price, a prompt's options and a scenario's classes.
inline constexpr std::size_t entries = 64;
inline constexpr std::size_t levels = 1000;
inline constexpr std::size_t waves = 1000;
inline constexpr int tick_rate = 1000;
inline constexpr int timer_ms = 1'000'000'000;
inline constexpr std::size_t spawns = 100'000;
inline constexpr std::size_t tiled_spawns = 500'000;
inline constexpr int map_side = 1024;
inline constexpr std::size_t floors = 64;
// Of one scenario, with every floor counted as wide as the widest.
inline constexpr std::size_t scenario_cells = std::size_t{1} << 21;
// Of all map files, with each of Tiled's layers counted.
inline constexpr std::size_t pack_cells = std::size_t{1} << 24;
inline constexpr std::size_t tilesets = 64;
// Layers, tiles, objects and properties of a pack's Tiled maps, each as often as it is used or inherited.
inline constexpr std::size_t tiled_parts = std::size_t{1} << 22;
// Of one scenario. Every snapshot holds its markers, and under fog looks through their cells.
inline constexpr std::size_t marker_bytes = std::size_t{1} << 20;
inline constexpr std::size_t marker_cells = std::size_t{1} << 23;
inline constexpr int image_side = 4096;
// Of one CSV file. Empty rows, and empty columns at the right, do not count.
inline constexpr std::size_t sheet_rows = 10'000;
inline constexpr std::size_t sheet_columns = 256;
// The header is among the first so many rows that are not empty.
inline constexpr std::size_t header_search = 50;
inline constexpr std::size_t header_bytes = 256;
inline constexpr std::size_t header_parts = 8;
inline constexpr std::size_t cell_bytes = 16'384;
inline constexpr std::int64_t cell_number = 100'000'000'000;
// Of all CSV files, each as often as it is used. In rows of definitions, a cell counts once for each part of its field.
inline constexpr std::size_t sheet_cells = 500'000;
// Of one table, as the smallest whole numbers with the same ratios.
inline constexpr std::int64_t total_weight = 2'000'000'000;
inline constexpr std::size_t problems = 200;

}  // namespace fray::content::limits
