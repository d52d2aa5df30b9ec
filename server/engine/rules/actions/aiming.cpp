#include "fray/engine/rules/actions/aiming.hpp"

#include <algorithm>

#include "fray/engine/rules/effects/unseen.hpp"
#include "fray/engine/space/field_of_view.hpp"
#include "fray/engine/space/floors.hpp"
#include "fray/engine/space/fog.hpp"

namespace fray::engine {
namespace {

// Whether its team sees all of the way that a shot of that span would go.
bool is_in_plain_sight(const World& world, Cell span) {
  return within(span, world.scenario().sight) && !world.pack().uses.terrain_that_hides;
}

Verdict check_reach(const World& world, const Entity& user, const Ability& ability, const Box& box) {
  if (!world.has_map()) return {};
  if (!on_same_floor(world, user.at, box.at) || !world.compass().is_within(gap(user.box(), box), ability.range)) {
    return illegal("that is out of range");
  }
  if (ability.line_of_sight && !has_line(world, user, box)) {
    return illegal("there is no clear line to that");
  }
  return {};
}

Verdict check_target(const World& world, const Entity& user, const Ability& ability, EntityId id) {
  if (id == EntityId::none) return illegal(refusal_without_target);
  const Entity* target = find_seen(world, user, id);
  if (target == nullptr) return illegal("you see no such actor");
  const Targeting targeting = targeting_of(world, ability);
  if (targeting == Targeting::reserve) {
    const bool is_its_own = target->in_reserve() && !hostile(user, *target) && target->seat == user.seat;
    return is_its_own ? Verdict() : illegal("that needs one of your reserve");
  }
  if (target->in_reserve()) return illegal("that ally is in reserve");
  if (hostile(user, *target) != (targeting == Targeting::enemy)) {
    return illegal(targeting == Targeting::enemy ? "that needs an enemy" : "that needs an ally");
  }
  if (target->alive() == (targeting == Targeting::corpse)) {
    return illegal(target->alive() ? "that needs a dead ally" : "that target is dead");
  }
  return check_reach(world, user, ability, target->box());
}

// Where a ray ends: at the first actor that it affects, before a wall, or at its range. It is never the origin, so
// that a shot at a wall still has a direction.
Cell end_of_ray(const World& world, const Entity& user, const Ability& ability, Cell origin, Direction direction) {
  Cell end = origin + offset(direction);
  for (int step = 1; step < ability.range && !blocks_shots(world.terrain[end]); ++step) {
    const Entity* met = world.actor_at(end);
    if (met != nullptr && on_side(ability.affects, user, *met)) break;
    if (is_solid(world.terrain[end + offset(direction)])) break;
    end = end + offset(direction);
  }
  return end;
}

}  // namespace

Targeting targeting_of(const World& world, const Ability& ability) {
  const bool needs_map = ability.target == Targeting::cell || ability.target == Targeting::direction;
  if (world.has_map() || !needs_map) return ability.target;
  return ability.affects == Side::allies ? Targeting::ally : Targeting::enemy;
}

bool has_line(const World& world, const Entity& user, const Box& box) {
  return box.any_cell([&](Cell to) {
    return user.box().any_cell([&](Cell from) {
      // In plain sight the true line tells an actor nothing new. Elsewhere it goes by what its team remembers.
      const Grid<Tile>& tiles =
          is_in_plain_sight(world, to - from) ? *world.terrain.tiles : known_tiles(world, user.team);
      return is_clear_line(tiles, from, to, blocks::shots);
    });
  });
}

Verdict check_direction(const World& world, std::optional<Direction> direction) {
  if (!direction) return illegal("that needs a direction");
  return world.compass().has(*direction) ? Verdict() : illegal("this battle has no diagonals");
}

Verdict check_cell(const World& world, const Entity& user, const Ability& ability, Cell cell) {
  const Grid<Tile>& tiles = known_tiles(world, user.team);
  if (!tiles.contains(cell) || is_solid(tiles[cell])) return illegal("you know of no open ground there");
  return check_reach(world, user, ability, {cell, {}});
}

Verdict check_aim(const World& world, const Entity& user, const Ability& ability, const Action& action) {
  switch (targeting_of(world, ability)) {
    case Targeting::self:
      return {};
    case Targeting::direction:
      return check_direction(world, action.direction);
    case Targeting::cell:
      return action.at ? check_cell(world, user, ability, *action.at) : illegal("that needs a cell to aim at");
    default:
      return check_target(world, user, ability, action.target);
  }
}

bool may_end_out_of_sight(const World& world, const Entity& user, const Ability& ability, const Aim& aim) {
  return aim.direction && world.knowledge_of(user.team) != nullptr &&
         !is_in_plain_sight(world, offset(*aim.direction) * ability.range);
}

Verdict check_room(const World& world, Effort& effort, const Entity& user, const Ability& ability,
                   const Action& action) {
  if (!world.rules().tells_of_no_room || ability.timing != Timing::at_once) return {};
  if (std::ranges::none_of(ability.effects, [](const Clause& clause) { return clause.effect->needs_room(); }))
    return {};
  const Aim aim = aim_of(world, user, ability, action);
  if (may_end_out_of_sight(world, user, ability, aim)) return {};
  const std::string_view obstacle =
      obstacle_to(world, effort, ability.effects, use_of(world, effort, user, ability, aim));
  return obstacle.empty() ? Verdict() : illegal(obstacle);
}

Aim aim_of(const World& world, const Entity& user, const Ability& ability, const Action& action) {
  switch (targeting_of(world, ability)) {
    case Targeting::self:
      return {user.at, user.id};
    case Targeting::direction:
      return {.cell = user.at, .direction = action.direction};
    case Targeting::cell:
      return {.cell = *action.at};
    default:
      return {world.get(action.target).at, action.target};
  }
}

Use use_of(const World& world, Effort& effort, const Entity& user, const Ability& ability, const Aim& aim) {
  Use use{.source = {.cause = Cause::skill, .by = user.id, .what = &ability},
          .aim = aim.cell,
          .occasion = {.source = {&ability}}};
  if (aim.direction) {
    const Cell edge = user.box().closest_to(user.at + (offset(*aim.direction) * limits::entity_side));
    use.aim = end_of_ray(world, user, ability, edge, *aim.direction);
  } else if (aim.target == user.id) {
    use.aim = user.at;
    use.targets.push_back({user.id});
  } else if (aim.target != EntityId::none && !check_target(world, user, ability, aim.target)) {
    use.aim = ability.target == Targeting::reserve ? user.at : world.get(aim.target).box().closest_to(user.at);
    use.targets.push_back({aim.target});
  }
  use.origin = user.box().closest_to(use.aim);
  if (ability.area) {
    use.targets = actors_in(world, effort, {*ability.area, use.origin, use.aim}, user, ability.affects);
  } else if (const Entity* met = aim.target == EntityId::none ? world.actor_at(use.aim) : nullptr) {
    if (on_side(ability.affects, user, *met)) use.targets.push_back({met->id});
  }
  return use;
}

void note_reach_of_aim(World& world, const Entity& user, const Ability& ability, const Aim& aim, const Use& use) {
  if (aim.direction) {
    const Entity* met = world.actor_at(use.aim);
    const bool is_stopped = met != nullptr && on_side(ability.affects, user, *met);
    const Area ray{Shape::line, is_stopped ? steps(use.aim - use.origin) : ability.range};
    note_reach(world, user, Side::all, {ray, use.origin, use.aim});
  }
  if (ability.area) return note_reach(world, user, ability.affects, {*ability.area, use.origin, use.aim});
  if (aim.target == EntityId::none) note_reach(world, user, ability.affects, {{Shape::radius, 0}, use.aim, use.aim});
}

const Entity* find_seen(const World& world, const Entity& user, EntityId id) {
  const Entity* found = world.find(id);
  const bool is_known =
      found != nullptr && found->is_actor() && !found->leaving && is_seen_by(world, user.team, *found);
  return is_known ? found : nullptr;
}

}  // namespace fray::engine
