#include "fray/content/maps.hpp"

#include <fmt/format.h>

#include "fray/content/limits.hpp"
#include "fray/support/text.hpp"

namespace fray::content {

using engine::Tile;

std::shared_ptr<const engine::Grid<Tile>> read_map(const Node& node) {
  const std::vector<Node> rows = node.items(limits::map_side);
  if (rows.empty()) {
    if (node.json() == "[]") node.fail("a map has at least one row");
    return {};
  }
  const int width = static_cast<int>(rows.front().is_text() ? rows.front().raw_text()->size() : 0);
  if (width == 0 || width > limits::map_side) {
    rows.front().fail_expecting(fmt::format("a row of 1 to {} cells", limits::map_side));
    return {};
  }
  auto map = std::make_shared<engine::Grid<Tile>>(engine::Size{width, static_cast<int>(rows.size())}, Tile::floor);
  bool whole = true;
  for (int y = 0; y < std::ssize(rows); ++y) {
    const auto row = rows[y].raw_text();
    if (!row) continue;
    if (const std::size_t x = row->find_first_not_of("#."); x != std::string::npos) {
      rows[y].fail(fmt::format(R"(unknown tile at x = {}, where the row goes on {}; "#" is a wall and "." is floor)", x,
                               quote(row->substr(x, 4))));
      whole = false;
    } else if (std::ssize(*row) != width) {
      rows[y].fail(fmt::format("this row has {} cells, but the first has {}", row->size(), width));
      whole = false;
    } else {
      for (int column = 0; column < width; ++column)
        (*map)[{column, y}] = (*row)[column] == '#' ? Tile::wall : Tile::floor;
    }
  }
  return whole ? map : nullptr;
}

}  // namespace fray::content
