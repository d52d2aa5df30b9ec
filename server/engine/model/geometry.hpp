#pragma once

#include <compare>
#include <cstdlib>

#include "fray/engine/model/types.hpp"

namespace fray::engine {

struct Cell {
  int x = 0;
  int y = 0;

  friend auto operator<=>(const Cell&, const Cell&) = default;
  friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Cell operator*(Cell a, int factor) { return {a.x * factor, a.y * factor}; }
};

inline constexpr int cell_units = 1000;

// A position or a velocity, in thousandths of a cell, so that it is exact as a decimal on the wire.
struct Point {
  int x = 0;
  int y = 0;

  friend bool operator==(const Point&, const Point&) = default;
};

struct Size {
  int width = 1;
  int height = 1;

  friend bool operator==(const Size&, const Size&) = default;
};

// The cells that an entity covers, from its top left.
struct Box {
  Cell at;
  Size size;

  constexpr Cell closest_to(Cell cell) const {
    return {std::clamp(cell.x, at.x, at.x + size.width - 1), std::clamp(cell.y, at.y, at.y + size.height - 1)};
  }
  constexpr bool any_cell(auto&& holds) const {
    if (size.width == 1 && size.height == 1) return holds(at);
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        if (holds(at + Cell{x, y})) return true;
      }
    }
    return false;
  }
  constexpr void each_cell(auto&& visit) const {
    any_cell([&](Cell cell) { return visit(cell), false; });
  }
};

enum class Direction : std::uint8_t { n, ne, e, se, s, sw, w, nw };
constexpr auto names_of(Direction) { return name_list("n", "ne", "e", "se", "s", "sw", "w", "nw"); }

inline constexpr std::array directions{Direction::n, Direction::ne, Direction::e, Direction::se,
                                       Direction::s, Direction::sw, Direction::w, Direction::nw};

inline constexpr std::array<Cell, 8> offsets{{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

constexpr Cell offset(Direction direction) { return offsets[number_of(direction)]; }

// `divisor` is positive.
constexpr std::int64_t floor_div(std::int64_t number, std::int64_t divisor) {
  return (number / divisor) - (number % divisor < 0 ? 1 : 0);
}

constexpr Point point_of(Cell cell) { return {cell.x * cell_units, cell.y * cell_units}; }
constexpr Box square_around(Cell centre, int radius) {
  return {centre - Cell{radius, radius}, {(2 * radius) + 1, (2 * radius) + 1}};
}
constexpr int squared(Cell span) { return (span.x * span.x) + (span.y * span.y); }
// How many moves it takes.
constexpr int steps(Cell span) { return std::max({span.x, -span.x, span.y, -span.y}); }
// A circle of `range` and a half, so that range 1 takes in the diagonals.
constexpr bool within(Cell span, int range) { return steps(span) <= range && squared(span) <= range * (range + 1); }

// The shortest span from a cell of one box to a cell of the other.
constexpr Cell gap(const Box& from, const Box& to) {
  const Cell end = to.closest_to(from.at);
  return end - from.closest_to(end);
}

// The cell `step` moves along a span that is not zero. `up` settles a line that runs exactly between two cells.
constexpr Cell along(Cell span, int step, bool up = true) {
  const std::int64_t length = steps(span);
  const auto part = [&](std::int64_t whole) {
    return static_cast<int>(floor_div((2 * whole * step) + length - (up ? 0 : 1), 2 * length));
  };
  return {part(span.x), part(span.y)};
}

// The nearest of the eight. A span of zero gives north.
constexpr Direction heading(Cell span) {
  if (span == Cell{}) return Direction::n;
  return *std::ranges::find(directions, along(span, 1), offset);
}

}  // namespace fray::engine
