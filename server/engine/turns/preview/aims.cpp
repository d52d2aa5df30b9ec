#include "fray/engine/turns/preview/aims.hpp"

#include <algorithm>
#include <utility>

#include "fray/engine/rules/actions/actions.hpp"
#include "fray/engine/rules/actions/aiming.hpp"
#include "fray/engine/rules/actions/marching.hpp"
#include "fray/engine/space/areas.hpp"
#include "fray/engine/space/fog.hpp"

namespace fray::engine {
namespace {

const Ability* ability_used(const Entity& actor, const Action& action) {
  return action.kind == ActionKind::cast || action.kind == ActionKind::use ? ability_of(actor, action) : nullptr;
}

Targeting targeting_for(const World& world, const Entity& actor, const Action& action) {
  if (const Ability* ability = ability_used(actor, action)) return targeting_of(world, *ability);
  if (action.kind == ActionKind::move) return Targeting::direction;
  if (action.kind == ActionKind::attack) return Targeting::enemy;
  return action.kind == ActionKind::give ? Targeting::ally : Targeting::self;
}

// Among equals, in the order of the ids that the team knows, which gives away nothing.
std::vector<const Entity*> targets_for(const World& world, const Entity& actor, Targeting targeting) {
  std::vector<const Entity*> found;
  const bool is_for_the_living = targeting == Targeting::enemy || targeting == Targeting::ally;
  world.each_actor(teams_on(targeting == Targeting::enemy ? Side::enemies : Side::allies, actor.team),
                   [&](const Entity& other) {
                     if (other.alive() == is_for_the_living && is_seen_by(world, actor.team, other))
                       found.push_back(&other);
                   });
  std::ranges::sort(found, {}, [&](const Entity* other) {
    return std::pair(squared(gap(actor.box(), other->box())), alias_of(world, actor.team, other->id));
  });
  return found;
}

std::vector<Cell> cells_in_range(const Entity& actor, int range) {
  std::vector<Cell> cells;
  const Box reach{actor.at - Cell{range, range}, {actor.size.width + (2 * range), actor.size.height + (2 * range)}};
  reach.each_cell([&](Cell cell) { cells.push_back(cell); });
  std::ranges::sort(cells, {}, [&](Cell cell) { return std::pair(squared(gap(actor.box(), {cell, {}})), cell); });
  return cells;
}

}  // namespace

std::vector<Action> aims_of(const World& world, const Entity& actor, Action action) {
  std::vector<Action> aims;
  const Targeting targeting = targeting_for(world, actor, action);
  if (action.kind == ActionKind::march) {
    Effort effort = 0;
    for (const Cell cell : marches_of(world, effort, actor)) aims.emplace_back(action).at = cell;
    std::ranges::stable_sort(aims, {}, [&](const Action& aimed) { return squared(*aimed.at - actor.at); });
  } else if (targeting == Targeting::direction) {
    for (const Direction direction : world.compass().directions()) aims.emplace_back(action).direction = direction;
  } else if (targeting == Targeting::cell) {
    for (const Cell cell : cells_in_range(actor, ability_of(actor, action)->range)) aims.emplace_back(action).at = cell;
  } else if (targeting != Targeting::self) {
    for (const Entity* other : targets_for(world, actor, targeting)) {
      if (action.kind != ActionKind::give || other->id != actor.id) aims.emplace_back(action).target = other->id;
    }
  }
  if (aims.empty()) aims.push_back(std::move(action));
  return aims;
}

std::vector<Run> cells_covered(const World& world, const Entity& actor, const Action& action) {
  const Ability* ability = ability_used(actor, action);
  if (ability == nullptr || !world.has_map()) return {};
  Effort effort = 0;
  const Use use = use_of(world, effort, actor, *ability, aim_of(world, actor, *ability, action));

  std::vector<Cell> cells;
  const auto cover = [&](const AimedArea& aimed) {
    std::ranges::copy(cells_of(world.terrain, aimed), std::back_inserter(cells));
  };
  if (ability->area) {
    cover({*ability->area, use.origin, use.aim});
  } else if (ability->target == Targeting::direction) {
    cover({{Shape::line, steps(use.aim - use.origin)}, use.origin, use.aim});
  } else {
    cells.push_back(use.aim);
  }
  for (const Clause& clause : ability->effects) {
    const Cell centre = clause.to == Recipient::self ? actor.at : use.aim;
    if (clause.radius) cover({{Shape::radius, *clause.radius}, centre, centre});
  }

  std::ranges::sort(cells, {}, in_reading_order);
  cells.erase(std::ranges::unique(cells).begin(), cells.end());
  std::vector<Run> runs;
  for (const Cell cell : cells) extend(runs, cell);
  return runs;
}

}  // namespace fray::engine
