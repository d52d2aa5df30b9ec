#include "fray/engine/space/field_of_view.hpp"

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
  // Has the eye in its middle.
  Grid<std::uint8_t>& seen;
  int& finds;

  void scan(int depth, Slope start, Slope end) const {
    if (depth > radius) return;
    const auto first =
        static_cast<int>(floor_div((2 * depth * start.across) + start.deep, std::int64_t{2} * start.deep));
    const auto last = static_cast<int>(-floor_div(end.deep - (2 * depth * end.across), std::int64_t{2} * end.deep));
    bool in_opening = false;
    for (int column = first; column <= last; ++column) {
      const Cell span = (forward * depth) + (Cell{forward.y, forward.x} * column);
      const Tile tile = tiles.contains(eye + span) ? tiles[eye + span] : Tile::none;
      const bool opaque = blocks_sight(tile);
      // Asking for a floor cell's centre, and not just any part of it, is what makes sight symmetric.
      const bool centre_is_lit = column * start.deep >= depth * start.across && column * end.deep <= depth * end.across;
      if (tile != Tile::none && (opaque || centre_is_lit) && within(span, radius)) {
        seen[span + Cell{radius, radius}] = 1;
        ++finds;
      }
      const Slope edge{(2 * column) - 1, 2 * depth};
      if (opaque && in_opening) scan(depth + 1, start, edge);
      if (!opaque && !in_opening && column > first) start = edge;
      in_opening = !opaque;
    }
    if (in_opening) scan(depth + 1, start, end);
  }
};

}  // namespace

FieldOfView field_of_view(const Grid<Tile>& tiles, Cell eye, int radius) {
  const Box square = square_around(eye, radius);
  FieldOfView view{.eye = eye, .finds = 1};
  Grid<std::uint8_t> seen(square.size, 0);
  seen[{radius, radius}] = 1;
  for (const Direction forward : {Direction::n, Direction::e, Direction::s, Direction::w}) {
    Quadrant{tiles, eye, offset(forward), radius, seen, view.finds}.scan(1, {-1, 1}, {1, 1});
  }
  view.runs.reserve(square.size.height);
  for (int y = 0; y < square.size.height; ++y) {
    const auto row = seen.row({0, y}, square.size.width);
    for (auto first = std::ranges::find(row, 1); first != row.end();) {
      const auto end = std::find(first, row.end(), 0);
      view.runs.push_back({square.at + Cell{static_cast<int>(first - row.begin()), y}, static_cast<int>(end - first)});
      first = std::find(end, row.end(), 1);
    }
  }
  return view;
}

bool is_clear_line(const Grid<Tile>& tiles, Cell from, Cell to, Blocks stops) {
  return is_clear_line(from, to, stops, [&](Cell cell) { return tiles[cell]; });
}

}  // namespace fray::engine
