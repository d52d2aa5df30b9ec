#include "fray/engine/turns/travel.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include "fray/engine/ai/dodging.hpp"
#include "fray/engine/rules/actors/body.hpp"
#include "fray/engine/space/floors.hpp"
#include "fray/engine/space/fog.hpp"
#include "fray/engine/space/paths.hpp"

namespace fray::engine {
namespace {

// An errand keeps this many cells of its way, so that it seldom searches and stays small.
constexpr std::ptrdiff_t cells_kept = 128;
// A way round a friend that is longer than this is taken only after waiting.
constexpr std::size_t short_detour = 2;

bool is_known_ground(const World& world, const Entity& entity, Cell corner) {
  const Grid<Tile>& tiles = known_tiles(world, entity.team);
  return !Box{corner, entity.size}.any_cell([&](Cell cell) { return !tiles.contains(cell) || !leads_on(tiles[cell]); });
}

// Where the way from a cell leaves its floor or ends.
std::optional<Cell> end_on_floor(const World& world, Effort& effort, const Entity& entity, Cell from, Cell goal) {
  if (on_same_floor(world, from, goal)) return goal;
  const Tile stairs = goal.y > from.y ? Tile::stairs_down : Tile::stairs_up;
  const Grid<Tile>& tiles = known_tiles(world, entity.team);
  if (tiles[from] == stairs) return from;
  const auto can_enter = [&](Cell cell) { return is_known_ground(world, entity, cell); };
  const auto is_goal = [&](Cell cell) { return tiles[cell] == stairs && can_enter(cell); };
  const auto route = find_route(world, effort, {from, whole_floor, can_enter, is_goal});
  return route ? std::optional(route->end) : std::nullopt;
}

// One turn of a journey. A route has its last cell first.
class Traveller {
 public:
  Traveller(const World& world, Effort& effort, Errand& errand, Cell goal)
      : world_(world),
        effort_(effort),
        errand_(errand),
        self_(world.get(errand.actor)),
        goal_(goal),
        hazards_(ai::hazards_for(world, effort, self_, goal)) {}

  std::variant<Action, Halt> go_on() {
    std::vector<Cell>& route = errand_.route;
    if (!route.empty() && route.back() == self_.at) route.pop_back();
    if (still_holds(route)) return step_along(route);

    const std::optional<Cell> end = end_on_floor(world_, effort_, self_, self_.at, goal_);
    if (!end) return Halt::blocked;
    if (*end == self_.at) return Action{.kind = ActionKind::stairs};
    route = way_to(*end, [&](Cell cell) { return !is_trapped(cell); });
    if (route.empty()) route = way_to(*end, [](Cell /*cell*/) { return true; });
    if (route.empty()) return Halt::blocked;
    if (is_trapped(route.back())) return Halt::trap;
    if (is_taken(route.back())) return get_past(*end);
    return set_off();
  }

 private:
  bool is_trapped(Cell corner) const {
    return !hazards_.empty() && Box{corner, self_.size}.any_cell([&](Cell cell) { return hazards_.contains(cell); });
  }

  bool is_taken(Cell corner) const {
    return Box{corner, self_.size}.any_cell([&](Cell cell) {
      return is_known_to_be_taken(world_, self_.team, cell) && world_.indexes.occupants[cell] != self_.id &&
             !makes_way(cell);
    });
  }

  // Two followers, or two who go the same way, would change places for ever.
  bool makes_way(Cell cell) const {
    const Entity* other = world_.actor_at(cell);
    if (other == nullptr || !can_swap(world_, self_, *other)) return false;
    if (!other->seat) return true;
    const auto follows = [](const Errand& errand) { return errand.leader != EntityId::none; };
    return std::ranges::none_of(world_[*other->seat].errands, [&](const Errand& errand) {
      const bool is_going_on = !errand.route.empty() && std::ranges::count(errand.route, self_.at) == 0;
      return errand.actor == other->id && (follows(errand) ? follows(errand_) : is_going_on);
    });
  }

  bool still_holds(const std::vector<Cell>& route) const {
    return !route.empty() && world_.compass().distance(route.back() - self_.at) == 1 && !is_taken(route.back()) &&
           (!world_.pack().uses.changing_terrain || is_known_ground(world_, self_, route.back())) &&
           std::ranges::none_of(route, [&](Cell cell) { return is_trapped(cell); });
  }

  std::vector<Cell> way_to(Cell end, const CellTest& is_welcome) {
    return path_between(
        world_, effort_, self_.at, end,
        [&](Cell cell) { return is_known_ground(world_, self_, cell) && (cell == end || is_welcome(cell)); },
        costs_known_to(world_, self_.team));
  }

  std::variant<Action, Halt> get_past(Cell end) {
    const Entity* blocker = world_.actor_at(errand_.route.back());
    const bool may_wait = errand_.waited < limits::patient_turns && (blocker == nullptr || !hostile(self_, *blocker));
    std::vector<Cell> round = way_to(end, [&](Cell cell) { return !is_trapped(cell) && !is_taken(cell); });
    const bool is_open = !round.empty() && !is_taken(round.back());
    if (is_open && (!may_wait || round.size() <= errand_.route.size() + short_detour)) {
      errand_.route = std::move(round);
      return set_off();
    }
    if (!may_wait) return Halt::blocked;
    errand_.route.clear();
    ++errand_.waited;
    return Action::wait();
  }

  // It keeps the route as far as its first trap.
  Action set_off() {
    std::vector<Cell>& route = errand_.route;
    const auto kept = route.rbegin() + std::min(std::ssize(route), cells_kept);
    const auto end = std::find_if(route.rbegin() + 1, kept, [&](Cell cell) { return is_trapped(cell); });
    route = std::vector(end.base(), route.end());
    return step_along(route);
  }

  Action step_along(const std::vector<Cell>& route) {
    errand_.waited = 0;
    return Action::move(heading(route.back() - self_.at));
  }

  const World& world_;
  Effort& effort_;
  Errand& errand_;
  const Entity& self_;
  Cell goal_;
  std::set<Cell> hazards_;
};

}  // namespace

bool knows_way(const World& world, Effort& effort, const Entity& entity, Cell goal) {
  const auto can_enter = [&](Cell cell) { return is_known_ground(world, entity, cell); };
  if (!can_enter(goal)) return false;
  Cell from = entity.at;
  while (!on_same_floor(world, from, goal)) {
    if (!end_on_floor(world, effort, entity, from, goal)) return false;
    const int floor = world.terrain.floor_of(from);
    from = goal.y > from.y ? world.terrain.floors.at(floor + 1).start : world.terrain.floors.at(floor - 1).exit;
    if (known_tiles(world, entity.team)[from] == Tile::none) return false;
  }
  return from == goal || !path_between(world, effort, from, goal, can_enter).empty();
}

bool borders_the_unknown(const World& world, const Entity& entity, Cell cell) {
  const Grid<Tile>& tiles = known_tiles(world, entity.team);
  return square_around(cell, 1).any_cell(
      [&](Cell near) { return world.terrain[near] != Tile::none && tiles[near] == Tile::none; });
}

std::optional<Cell> edge_of_the_known(const World& world, Effort& effort, const Entity& entity) {
  if (!world.has_fog()) return {};
  std::set<Cell> hazards = ai::hazards_for(world, effort, entity, {});
  const auto can_enter = [&](Cell cell) { return is_known_ground(world, entity, cell) && !hazards.contains(cell); };
  const auto is_goal = [&](Cell cell) { return can_enter(cell) && borders_the_unknown(world, entity, cell); };
  const Search search{entity.at, whole_floor, can_enter, is_goal};
  std::optional<Route> route = find_route(world, effort, search);
  if (!route && !std::exchange(hazards, {}).empty()) route = find_route(world, effort, search);
  return route ? std::optional(route->end) : std::nullopt;
}

std::variant<Action, Halt> travel_on(const World& world, Effort& effort, Errand& errand, Cell goal) {
  return Traveller(world, effort, errand, goal).go_on();
}

}  // namespace fray::engine
