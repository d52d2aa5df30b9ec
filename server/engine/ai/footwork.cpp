#include "fray/engine/ai/footwork.hpp"

#include "fray/engine/ai/dodging.hpp"
#include "fray/engine/rules/actions/melee.hpp"
#include "fray/engine/space/field_of_view.hpp"
#include "fray/engine/space/fog.hpp"

namespace fray::engine::ai {
namespace {

// From its target, for one whose gun cannot be aimed.
constexpr int safe_gap = 4;

int clearance(const Entity& self, Cell at, Foes foes) {
  int least = limits::endless;
  for (const Entity* foe : foes) least = std::min(least, squared(gap({at, self.size}, foe->box())));
  return least;
}

// The way that its first gun points, if that cannot be aimed.
std::optional<Direction> fixed_gun_of(const Actor& actor) {
  for (const Slot& slot : actor.slots) {
    for (const Clause& clause : slot.skill->effects) {
      if (const auto direction = clause.effect->fixed_direction()) return direction;
    }
  }
  return {};
}

// One whose attack cannot be used up close keeps its range without being told to.
int range_kept_by(const Actor& actor) {
  if (actor.kind->keep_range > 0) return actor.kind->keep_range;
  const Attack& attack = attack_of(actor);
  return attack.least_range > 1 ? attack.range : 0;
}

bool is_good_to_shoot_from(const World& world, const Entity& self, Cell at, const Entity& foe) {
  const Cell span = gap({at, self.size}, foe.box());
  const Cell end = foe.box().closest_to(at);
  const std::optional<Direction> gun = fixed_gun_of(self.actor());
  if ((gun || shoots_along_lines(self.actor())) &&
      span != offset(gun.value_or(world.compass().heading(span))) * steps(span))
    return false;
  if (gun && steps(span) < std::min(self.actor().kind->keep_range, safe_gap)) return false;
  return world.compass().distance(span) >= attack_of(self.actor()).least_range &&
         world.compass().is_within(span, range_kept_by(self.actor())) &&
         is_clear_line(known_tiles(world, self.team), end - span, end, blocks::shots);
}

std::optional<Direction> step_to(const World& world, Effort& effort, const Entity& self, const CellTest& is_goal,
                                 std::optional<Cell> towards) {
  if (!world.has_map()) return {};
  const auto can_enter = [&](Cell cell) { return seems_passable(world, self, cell); };
  const auto route = find_route(
      world, effort,
      {self.at, self.seat ? limits::seat_reach : limits::monster_reach, can_enter,
       [&](Cell cell) { return is_goal(cell) && can_enter(cell); }, towards, costs_known_to(world, self.team)});
  return route ? std::optional(route->first) : std::nullopt;
}

}  // namespace

std::optional<Direction> step_on_journey(const World& world, Effort& effort, const Entity& self,
                                         const CellTest& is_goal, std::optional<Cell> towards) {
  const Grid<Tile>& tiles = known_tiles(world, self.team);
  std::set<Cell> traps;
  const auto can_enter = [&](Cell cell) {
    return !Box{cell, self.size}.any_cell([&](Cell part) {
      return !tiles.contains(part) || !leads_on(tiles[part]) || (!traps.empty() && traps.contains(part));
    });
  };
  const Search search{self.at,   limits::seat_reach,
                      can_enter, [&](Cell cell) { return can_enter(cell) && is_goal(cell); },
                      towards,   costs_known_to(world, self.team)};
  auto route = find_route(world, effort, search);
  traps = traps_for(world, effort, self);
  if (route && !can_enter(self.at + offset(route->first))) {
    // A longer way could lead out of sight of the trap, and the bot would turn back to it for ever.
    if (const auto other = find_route(world, effort, search); other && other->length == route->length) route = other;
  }
  if (!route) return {};
  if (seems_passable(world, self, self.at + offset(route->first))) return route->first;
  // Someone stands there. With no room to pass, the step is refused and it waits.
  const Cell way = offset(route->first);
  for (const Direction direction : world.compass().directions()) {
    if (squared(offset(direction) - way) == (world.compass().has_diagonals ? 1 : 2) &&
        seems_passable(world, self, self.at + offset(direction)))
      return direction;
  }
  return route->first;
}

bool shoots_along_lines(const Actor& actor) {
  return std::ranges::any_of(actor.slots, [](const Slot& slot) { return slot.skill->target == Targeting::direction; });
}

std::optional<Direction> step_beside(const World& world, Effort& effort, const Entity& self, const Box& box) {
  const auto is_beside = [&](Cell cell) { return world.compass().distance(gap({cell, self.size}, box)) <= 1; };
  if (is_beside(self.at)) return {};
  if (const auto direction = step_to(world, effort, self, is_beside, box.at)) return direction;
  // Too far for a search, or hemmed in: it presses on as far as it can.
  const Direction straight = world.compass().heading(gap(self.box(), box));
  return seems_passable(world, self, self.at + offset(straight)) ? std::optional(straight) : std::nullopt;
}

std::optional<Direction> step_to_last_seen(const World& world, Effort& effort, const Entity& self) {
  const std::optional<Cell> last_seen_enemy = self.actor().last_seen_enemy;
  if (!last_seen_enemy) return {};
  const Cell span = gap(self.box(), {*last_seen_enemy, {}});
  return world.compass().distance(span) == 1 ? heading(span) : step_beside(world, effort, self, {*last_seen_enemy, {}});
}

std::optional<Direction> step_away(const World& world, const Entity& self, Foes foes) {
  std::optional<Direction> best;
  int most = clearance(self, self.at, foes);
  for (const Direction direction : world.compass().directions()) {
    const Cell to = self.at + offset(direction);
    if (!world.has_room({to, self.size}, self.id) || clearance(self, to, foes) <= most) continue;
    most = clearance(self, to, foes);
    best = direction;
  }
  return best;
}

std::optional<Direction> manoeuvre(const World& world, Effort& effort, const Entity& self, Foes foes) {
  if (!world.has_map() || foes.empty()) return {};
  const Entity& foe = *foes.front();
  const int range = range_kept_by(self.actor());
  if (range == 0) return step_beside(world, effort, self, foe.box());
  // Backing off would take a gun that cannot be aimed out of line.
  const int too_close = fixed_gun_of(self.actor()) ? 1 : (range + 1) / 2;
  if (world.compass().distance(gap(self.box(), foe.box())) <= too_close) {
    if (const auto direction = step_away(world, self, foes)) return direction;
  }
  if (is_good_to_shoot_from(world, self, self.at, foe)) return {};
  const auto direction =
      step_to(world, effort, self, [&](Cell cell) { return is_good_to_shoot_from(world, self, cell, foe); }, foe.at);
  return direction ? direction : step_beside(world, effort, self, foe.box());
}

}  // namespace fray::engine::ai
