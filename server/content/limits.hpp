#pragma once

#include <cstddef>

// Each is listed in docs/limits.md.
namespace fray::content::limits {

inline constexpr std::size_t pack_bytes = std::size_t{8} << 20;
inline constexpr int nesting = 32;
inline constexpr std::size_t definitions = 10'000;
inline constexpr std::size_t name_bytes = 64;
inline constexpr std::size_t text_bytes = 1024;
inline constexpr std::size_t glyph_bytes = 32;
inline constexpr std::size_t effects = 32;
inline constexpr std::size_t item_kinds = 64;
inline constexpr std::size_t spawns = 100'000;
inline constexpr int map_side = 1024;
inline constexpr std::size_t problems = 200;

}  // namespace fray::content::limits
