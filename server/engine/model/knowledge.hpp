#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "fray/engine/model/grid.hpp"
#include "fray/engine/model/tile.hpp"

namespace fray::engine {

// An entity's id as one team knows it: numbered in order of first sight, so that it tells nothing of the unseen.
struct Alias {
  EntityId id = EntityId::none;
  EntityId known_as = EntityId::none;
  // For an object, the tick as of which it last came into view. Where it was before is not the team's to know.
  Tick sighted = 0;
};

constexpr std::pair<int, int> in_reading_order(Cell cell) { return {cell.y, cell.x}; }

// Cells side by side.
struct Run {
  Cell first;
  int length = 0;

  friend bool operator==(const Run&, const Run&) = default;
};

// Adds a cell that comes after all others in reading order.
inline void extend(std::vector<Run>& runs, Cell cell) {
  if (runs.empty() || runs.back().first + Cell{runs.back().length, 0} != cell) runs.push_back({cell, 0});
  ++runs.back().length;
}

// What can be seen from one cell.
struct FieldOfView {
  Cell eye;
  // In reading order.
  std::vector<Run> runs;
  // Cells found, some of them twice: the effort that it counts for.
  int finds = 0;
};

// What one team with seats knows under fog. Which entities it sees is in their `seen_by`.
struct Knowledge {
  Team team{};
  Grid<Tile> memory;
  // In reading order.
  std::vector<Run> visible;
  // In id order.
  std::vector<Alias> aliases;
  EntityId last_alias = EntityId::none;

  bool sees(Cell cell) const {
    const auto after = std::ranges::upper_bound(visible, in_reading_order(cell), {},
                                                [](const Run& run) { return in_reading_order(run.first); });
    if (after == visible.begin()) return false;
    const Run& run = *std::prev(after);
    return run.first.y == cell.y && cell.x < run.first.x + run.length;
  }
};

}  // namespace fray::engine
