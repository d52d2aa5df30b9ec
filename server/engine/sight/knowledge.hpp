#pragma once

#include "fray/engine/grid.hpp"
#include "fray/engine/tile.hpp"

namespace fray::engine {

// An entity's id as one team knows it: numbered in order of first sight, so that it tells nothing of the unseen.
struct Alias {
  EntityId id = EntityId::none;
  EntityId known_as = EntityId::none;
  // For an object, the tick as of which it last came into view. Where it was before is not the team's to know.
  Tick sighted = 0;
};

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

  // Never saved: the latest view from each of its eyes, which holds until the eye moves or another door opens.
  std::vector<FieldOfView> views;
  std::size_t doors_in_views = 0;

  bool sees(Cell cell) const;
};

}  // namespace fray::engine
