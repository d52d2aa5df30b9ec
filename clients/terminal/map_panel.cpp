#include <algorithm>

#include "looks.hpp"
#include "panels.hpp"

namespace fray::terminal {
namespace {

// The first cell shown on one axis. A map that fits is centred; a larger one follows the focus up to its edges.
int first_shown(int focus, int map_cells, int shown_cells) {
  if (map_cells <= shown_cells) return (map_cells - shown_cells) / 2;
  return std::clamp(focus - shown_cells / 2, 0, map_cells - shown_cells);
}

void draw_tile(Area cell, char tile) {
  if (tile == '#') cell.write("██", style::frame);
  if (tile == '.') cell.write("·", style::faint);
}

}  // namespace

void draw_map(Area area, const client::Match& match) {
  const auto& map = match.state.map;
  const Area inside = area.framed(client::capitalised(match.state.title));
  if (map.empty()) return;
  const protocol::Entity* focus = focus_of(match);
  const auto [focus_x, focus_y] = focus != nullptr ? focus->cell() : protocol::Cell{};
  const int across = inside.width() / cell_columns;
  const int left = first_shown(focus_x, static_cast<int>(map.front().size()), across);
  const int top = first_shown(focus_y, static_cast<int>(map.size()), inside.height());
  const Area window = inside.part(0, 0, across * cell_columns, inside.height());
  const auto cell = [&](int x, int y) { return window.part((x - left) * cell_columns, y - top, cell_columns, 1); };

  for (int y = std::max(top, 0); y < top + window.height() && y < std::ssize(map); ++y) {
    for (int x = std::max(left, 0); x < left + across && x < std::ssize(map[y]); ++x) draw_tile(cell(x, y), map[y][x]);
  }
  const protocol::Entity* mine = match.my_actor();
  for (const bool alive : {false, true}) {
    for (const protocol::Entity& entity : match.state.entities) {
      if (entity.alive == alive) draw_glyph(cell(entity.cell()[0], entity.cell()[1]), match, entity, mine);
    }
  }
}

}  // namespace fray::terminal
