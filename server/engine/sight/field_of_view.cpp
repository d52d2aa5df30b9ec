#include "fray/engine/sight/field_of_view.hpp"

namespace fray::engine {
namespace {

struct Slope {
  int across = 0;
  int deep = 1;
};

// A quarter of the view, scanned row by row away from the eye.
struct Quadrant {
  const Grid<Tile>& tiles;
  Cell eye;
  Cell forward;
  int radius;
  std::vector<Cell>& seen;

  void scan(int depth, Slope start, Slope end) const {
    if (depth > radius) return;
    const auto first =
        static_cast<int>(floor_div((2 * depth * start.across) + start.deep, std::int64_t{2} * start.deep));
    const auto last = static_cast<int>(-floor_div(end.deep - (2 * depth * end.across), std::int64_t{2} * end.deep));
    bool in_opening = false;
    for (int column = first; column <= last; ++column) {
      const Cell span = (forward * depth) + (Cell{forward.y, forward.x} * column);
      const Tile tile = tiles.contains(eye + span) ? tiles[eye + span] : Tile::none;
      const bool opaque = is_opaque(tile);
      // Asking for a floor cell's centre, and not just any part of it, is what makes sight symmetric.
      const bool centre_is_lit = column * start.deep >= depth * start.across && column * end.deep <= depth * end.across;
      if (tile != Tile::none && (opaque || centre_is_lit) && within(span, radius)) seen.push_back(eye + span);
      const Slope edge{(2 * column) - 1, 2 * depth};
      if (opaque && in_opening) scan(depth + 1, start, edge);
      if (!opaque && !in_opening && column > first) start = edge;
      in_opening = !opaque;
    }
    if (in_opening) scan(depth + 1, start, end);
  }
};

}  // namespace

void add_field_of_view(const Grid<Tile>& tiles, Cell eye, int radius, std::vector<Cell>& seen) {
  seen.push_back(eye);
  for (const Direction forward : {Direction::n, Direction::e, Direction::s, Direction::w}) {
    Quadrant{tiles, eye, offset(forward), radius, seen}.scan(1, {-1, 1}, {1, 1});
  }
}

bool is_clear_line(const Grid<Tile>& tiles, Cell from, Cell to) {
  const Cell span = to - from;
  const auto is_clear = [&](bool up) {
    for (int step = 1; step < steps(span); ++step) {
      if (is_opaque(tiles[from + along(span, step, up)])) return false;
    }
    return true;
  };
  return is_clear(true) || is_clear(false);
}

}  // namespace fray::engine
