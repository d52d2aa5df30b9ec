#include "fray/engine/space/paths.hpp"

#include "fray/engine/space/fog.hpp"

namespace fray::engine {

CellCost costs_known_to(const World& world, Team team) {
  if (!world.pack().uses.terrain_costs) return {};
  return [&kinds = world.pack().tiles, &tiles = known_tiles(world, team)](Cell cell) {
    constexpr int detour = 4;
    const TerrainKind* kind = kinds.kind_of(tiles[cell]);
    return kind == nullptr ? 1 : kind->cost + (kind->acts_on_entry() ? detour : 0);
  };
}

RouteFinder::RouteFinder(const World& world, const Search& search)
    : ways_(world.compass().directions().size()), frontier_{{.end = search.from, .length = 0}} {
  const Box& floor = world.terrain.floors.at(world.terrain.floor_of(search.from)).box;
  const Cell reach{search.reach, search.reach};
  corner_ = floor.closest_to(search.from - reach);
  const Cell span = floor.closest_to(search.from + reach) - corner_;
  met_ = {{span.x + 1, span.y + 1}, 0};
  met_[search.from - corner_] = 1;
  std::ranges::sort(openings_, {}, [&](Direction direction) {
    return std::tuple(!world.compass().has(direction),
                      squared(search.from + offset(direction) - search.towards.value_or(search.from)), direction);
  });
}

std::optional<Route> RouteFinder::find(Effort& effort, const Search& search) {
  for (; next_ < frontier_.size(); ++next_) {
    const Route so_far = frontier_[next_];
    // A costly cell goes round the queue until it is paid for.
    if (so_far.delay > 0) {
      --frontier_.emplace_back(so_far).delay;
      ++passed_;
      continue;
    }
    for (const Direction onward : std::span(openings_).first(ways_)) {
      const Cell cell = so_far.end + offset(onward);
      if (!met_.contains(cell - corner_) || met_[cell - corner_] != 0) continue;
      const Route route{so_far.length == 0 ? onward : so_far.first, cell, so_far.length + 1};
      if (search.is_goal(cell)) {
        effort += effort_of::cell * (passed_ + 1);
        return route;
      }
      met_[cell - corner_] = 1;
      ++passed_;
      if (search.can_enter(cell)) frontier_.emplace_back(route).delay = search.cost ? search.cost(cell) - 1 : 0;
    }
  }
  effort += effort_of::cell * passed_;
  return {};
}

std::optional<Route> find_route(const World& world, Effort& effort, const Search& search) {
  return RouteFinder(world, search).find(effort, search);
}

std::vector<Cell> path_between(const World& world, Effort& effort, Cell from, Cell to, const CellTest& can_enter,
                               const CellCost& cost) {
  const Box& floor = world.terrain.floors.at(world.terrain.floor_of(from)).box;
  if (from == to || floor.closest_to(to) != to || !can_enter(to)) return {};
  // 1 at `to`, and 0 where the search has not been.
  Grid<int> distances(floor.size, 0);
  const auto distance_of = [&](Cell cell) {
    return distances.contains(cell - floor.at) ? distances[cell - floor.at] : -1;
  };
  const auto cost_of = [&](Cell cell) { return cost ? cost(cell) : 1; };
  // Each with what is left to pay for it.
  std::vector<std::pair<Cell, int>> frontier{{to, cost_of(to) - 1}};
  distances[to - floor.at] = 1;
  for (std::size_t next = 0; next < frontier.size() && distance_of(from) == 0; ++next) {
    const auto [here, delay] = frontier[next];
    if (delay > 0) {
      frontier.emplace_back(here, delay - 1);
      continue;
    }
    for (const Direction direction : world.compass().directions()) {
      const Cell cell = here + offset(direction);
      if (distance_of(cell) != 0) continue;
      const bool is_open = cell == from || can_enter(cell);
      distances[cell - floor.at] = is_open ? distance_of(here) + cost_of(here) : -1;
      if (is_open) frontier.emplace_back(cell, cost_of(cell) - 1);
    }
  }
  effort += effort_of::cell * (std::ssize(frontier) + (floor.size.width * floor.size.height / 64));

  std::vector<Cell> path;
  path.reserve(std::max(distance_of(from), 0));
  for (Cell here = from; distance_of(here) > 1;) {
    const auto rank = [&](Direction direction) {
      const Cell next = here + offset(direction);
      const bool leads_there = distance_of(next) > 0 && distance_of(next) + cost_of(next) == distance_of(here);
      return std::pair(!leads_there, squared(next - to));
    };
    here = path.emplace_back(here + offset(std::ranges::min(world.compass().directions(), {}, rank)));
  }
  std::ranges::reverse(path);
  return path;
}

bool seems_passable(const World& world, const Entity& actor, Cell to) {
  const Grid<Tile>& tiles = known_tiles(world, actor.team);
  return !Box{to, actor.size}.any_cell([&](Cell cell) {
    if (!tiles.contains(cell) || !leads_on(tiles[cell])) return true;
    // Those further off will have moved by the time it gets there.
    const Entity* other = steps(to - actor.at) <= 2 ? world.actor_at(cell) : nullptr;
    if (other == nullptr || other->id == actor.id || !is_seen_by(world, actor.team, *other)) return false;
    const bool makes_way = actor.seat && world.is_a_companion(*other) && actor.size == Size{} && other->size == Size{};
    return hostile(actor, *other) || !(world.is_a_marcher(actor) || makes_way);
  });
}

}  // namespace fray::engine
