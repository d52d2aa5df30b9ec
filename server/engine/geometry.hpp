#pragma once

#include <compare>

#include "fray/engine/types.hpp"

namespace fray::engine {

struct Cell {
  int x = 0;
  int y = 0;

  friend auto operator<=>(const Cell&, const Cell&) = default;
  friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
};

struct Size {
  int width = 1;
  int height = 1;

  friend bool operator==(const Size&, const Size&) = default;
};

enum class Direction : std::uint8_t { n, ne, e, se, s, sw, w, nw };
constexpr auto names_of(Direction) { return name_list("n", "ne", "e", "se", "s", "sw", "w", "nw"); }

inline constexpr std::array directions{Direction::n, Direction::ne, Direction::e, Direction::se,
                                       Direction::s, Direction::sw, Direction::w, Direction::nw};

constexpr Cell offset(Direction direction) {
  constexpr std::array<Cell, 8> offsets{{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
  return offsets[number_of(direction)];
}

}  // namespace fray::engine
