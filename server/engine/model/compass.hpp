#pragma once

#include <span>

#include "fray/engine/model/geometry.hpp"

namespace fray::engine {

// Which ways there are to go, and the distances and ranges that follow from that. Sight is round with either.
struct Compass {
  std::span<const Direction> directions() const {
    static constexpr std::array straight{Direction::n, Direction::e, Direction::s, Direction::w};
    return has_diagonals ? std::span<const Direction>(engine::directions) : straight;
  }
  constexpr bool has(Direction direction) const { return has_diagonals || number_of(direction) % 2 == 0; }

  // How many moves it takes.
  int distance(Cell span) const { return has_diagonals ? steps(span) : std::abs(span.x) + std::abs(span.y); }
  bool is_within(Cell span, int range) const { return has_diagonals ? within(span, range) : distance(span) <= range; }

  // The nearest direction. Without diagonals, north and south win a tie.
  Direction heading(Cell span) const {
    if (has_diagonals) return engine::heading(span);
    return engine::heading(std::abs(span.x) > std::abs(span.y) ? Cell{span.x, 0} : Cell{0, span.y});
  }

  bool has_diagonals = true;
};

}  // namespace fray::engine
