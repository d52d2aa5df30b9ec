#include "fray/engine/space/march_map.hpp"

#include <algorithm>
#include <functional>
#include <queue>

#include "fray/engine/space/fog.hpp"

namespace fray::engine {
namespace {

// A way's cost is counted in parts, so that its hazards and its diagonals can break ties.
constexpr int parts_of_a_hazard = 2 * limits::movement;
constexpr int parts_of_a_point = 2 * limits::movement * parts_of_a_hazard;

struct Entry {
  int cost = 0;
  bool is_hazard = false;
  bool is_free = true;
};

// Empty if it cannot pass there. A large actor pays for the worst of its cells.
std::optional<Entry> entry_at(const World& world, const Entity& actor, Team knower, const std::set<Cell>& hazards,
                              Cell corner) {
  const Grid<Tile>& tiles = known_tiles(world, knower);
  Entry entry;
  const bool is_barred = Box{corner, actor.size}.any_cell([&](Cell cell) {
    if (!tiles.contains(cell) || !is_walkable(tiles[cell])) return true;
    const TerrainKind* kind = world.pack().tiles.kind_of(tiles[cell]);
    entry.cost = std::max(entry.cost, kind != nullptr ? kind->cost : 1);
    entry.is_hazard |= hazards.contains(cell) || (kind != nullptr && kind->acts_on_entry());
    if (world.indexes.occupants[cell] == actor.id || !is_known_to_be_taken(world, knower, cell)) return false;
    entry.is_free = false;
    const Entity* other = world.actor_at(cell);
    return other == nullptr || hostile(actor, *other);
  });
  return is_barred ? std::nullopt : std::optional(entry);
}

}  // namespace

MarchMap::MarchMap(const World& world, Effort& effort, const Entity& actor, int movement, Team knower,
                   const std::set<Cell>& hazards)
    : start_(actor.at), corner_(square_around(start_, movement).at), spots_(square_around(start_, movement).size, {}) {
  std::priority_queue<std::pair<int, Cell>, std::vector<std::pair<int, Cell>>, std::greater<>> frontier;
  frontier.emplace(0, start_);
  spots_[start_ - corner_].cost = 0;
  while (!frontier.empty()) {
    const auto [so_far, here] = frontier.top();
    frontier.pop();
    if (so_far != spots_[here - corner_].cost || so_far / parts_of_a_point == movement) continue;
    effort += effort_of::cell;
    for (const Direction direction : world.compass().directions()) {
      const Cell next = here + offset(direction);
      Spot& spot = spots_[next - corner_];
      const std::optional<Entry> entry =
          spot.cost > so_far ? entry_at(world, actor, knower, hazards, next) : std::nullopt;
      if (!entry) continue;
      const int cost = so_far + (entry->cost * parts_of_a_point) + (entry->is_hazard ? parts_of_a_hazard : 0) +
                       (number_of(direction) % 2);
      if (cost / parts_of_a_point > movement || cost >= spot.cost) continue;
      spot = {cost, direction, entry->is_free};
      frontier.emplace(cost, next);
    }
  }
}

std::vector<Cell> MarchMap::ends() const {
  std::vector<Cell> cells;
  Box{corner_, spots_.size()}.each_cell([&](Cell cell) {
    if (can_end_at(cell)) cells.push_back(cell);
  });
  return cells;
}

std::vector<Cell> MarchMap::path_to(Cell cell) const {
  std::vector<Cell> path;
  for (; cell != start_; cell = cell - offset(spots_[cell - corner_].entered_by)) path.push_back(cell);
  std::ranges::reverse(path);
  return path;
}

}  // namespace fray::engine
