#include "fray/engine/paths.hpp"

#include "fray/engine/sight/fog.hpp"

namespace fray::engine {

std::optional<Route> find_route(const World& world, const Search& search) {
  const Box& floor = world.terrain.floors.at(world.terrain.floor_of(search.from)).box;
  const Cell reach{search.reach, search.reach};
  const Cell corner = floor.closest_to(search.from - reach);
  const Cell span = floor.closest_to(search.from + reach) - corner;
  Grid<std::uint8_t> met({span.x + 1, span.y + 1}, 0);
  met[search.from - corner] = 1;

  std::vector<Route> frontier;
  const auto reaches_goal = [&](Route route) {
    const Cell place = route.end - corner;
    if (!met.contains(place) || std::exchange(met[place], 1) != 0) return false;
    world.effort += effort::cell;
    if (search.is_goal(route.end)) return true;
    if (search.can_enter(route.end)) frontier.push_back(route);
    return false;
  };

  auto openings = directions;
  std::ranges::sort(openings, {}, [&](Direction direction) {
    return std::pair(squared(search.from + offset(direction) - search.towards.value_or(search.from)), direction);
  });
  for (const Direction first : openings) {
    if (const Route route{first, search.from + offset(first)}; reaches_goal(route)) return route;
  }
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows as it is read.
  for (std::size_t next = 0; next < frontier.size(); ++next) {
    for (const Direction onward : openings) {
      if (const Route route{frontier[next].first, frontier[next].end + offset(onward), frontier[next].length + 1};
          reaches_goal(route))
        return route;
    }
  }
  return {};
}

std::optional<Cell> room_near(const World& world, const Box& wanted, EntityId mover) {
  if (!world.has_map() || world.has_room(wanted, mover)) return wanted.at;
  if (world.terrain[wanted.at] == Tile::none) return {};
  const auto route =
      find_route(world, {.from = wanted.at,
                         .can_enter = [&](Cell cell) { return is_walkable(world.terrain[cell]); },
                         .is_goal = [&](Cell cell) { return world.has_room({cell, wanted.size}, mover); }});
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
