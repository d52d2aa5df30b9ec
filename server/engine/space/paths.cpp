#include "fray/engine/space/paths.hpp"

#include "fray/engine/space/fog.hpp"

namespace fray::engine {

RouteFinder::RouteFinder(const World& world, const Search& search) : frontier_{{.end = search.from, .length = 0}} {
  const Box& floor = world.terrain.floors.at(world.terrain.floor_of(search.from)).box;
  const Cell reach{search.reach, search.reach};
  corner_ = floor.closest_to(search.from - reach);
  const Cell span = floor.closest_to(search.from + reach) - corner_;
  met_ = {{span.x + 1, span.y + 1}, 0};
  met_[search.from - corner_] = 1;
  std::ranges::sort(openings_, {}, [&](Direction direction) {
    return std::pair(squared(search.from + offset(direction) - search.towards.value_or(search.from)), direction);
  });
}

std::optional<Route> RouteFinder::find(Effort& effort, const Search& search) {
  for (; next_ < frontier_.size(); ++next_) {
    const Route so_far = frontier_[next_];
    for (const Direction onward : openings_) {
      const Cell cell = so_far.end + offset(onward);
      if (!met_.contains(cell - corner_) || met_[cell - corner_] != 0) continue;
      const Route route{so_far.length == 0 ? onward : so_far.first, cell, so_far.length + 1};
      if (search.is_goal(cell)) {
        effort += effort_of::cell * (passed_ + 1);
        return route;
      }
      met_[cell - corner_] = 1;
      ++passed_;
      if (search.can_enter(cell)) frontier_.push_back(route);
    }
  }
  effort += effort_of::cell * passed_;
  return {};
}

std::optional<Route> find_route(const World& world, Effort& effort, const Search& search) {
  return RouteFinder(world, search).find(effort, search);
}

std::optional<Cell> RoomFinder::near(const World& world, Effort& effort, const Box& wanted, EntityId mover) {
  if (!world.has_map() || world.has_room(wanted, mover)) return wanted.at;
  if (world.terrain[wanted.at] == Tile::none) return {};
  const auto has_room = [&](Cell cell) { return world.has_room({cell, wanted.size}, mover); };
  // A copy of `has_room` would be allocated.
  const Search search{.from = wanted.at,
                      .can_enter = [&](Cell cell) { return is_walkable(world.terrain[cell]); },
                      .is_goal = std::cref(has_room)};
  const std::tuple asked(wanted.at, wanted.size, mover);
  if (std::exchange(last_asked_, asked) != asked || !search_) search_.emplace(world, search);
  const std::optional<Route> route = search_->find(effort, search);
  return route ? std::optional(route->end) : std::nullopt;
}

bool seems_passable(const World& world, const Entity& actor, Cell to) {
  const Grid<Tile>& tiles = known_tiles(world, actor.team);
  return !Box{to, actor.size}.any_cell([&](Cell cell) {
    if (!tiles.contains(cell) || !leads_on(tiles[cell])) return true;
    // Those further off will have moved by the time it gets there.
    const Entity* other = steps(to - actor.at) <= 2 ? world.actor_at(cell) : nullptr;
    return other != nullptr && other->id != actor.id && is_seen_by(world, actor.team, *other);
  });
}

}  // namespace fray::engine
