#include "fray/engine/rules/actions/marching.hpp"

#include <algorithm>
#include <set>

#include "fray/engine/model/stats.hpp"
#include "fray/engine/rules/actions/conditions.hpp"
#include "fray/engine/rules/actors/body.hpp"
#include "fray/engine/rules/formulas/evaluator.hpp"
#include "fray/engine/rules/objects/objects.hpp"
#include "fray/engine/rules/triggers.hpp"
#include "fray/engine/space/fog.hpp"

namespace fray::engine {
namespace {

// The objects that lie still within its movement, and would hit it.
std::vector<EntityId> traps_around(const World& world, Effort& effort, const Entity& entity) {
  std::vector<EntityId> traps;
  if (world.pack().objects.empty()) return traps;
  effort += effort_of::cell * std::ssize(world.entities) / 8;
  for (const Entity& other : world.entities) {
    const auto* object = std::get_if<Object>(&other.body);
    if (object == nullptr || other.leaving || object->velocity != Point{} || object->kind->on_hit.empty()) continue;
    const bool would_hit = other.team == no_team || on_side(object->kind->hits, other, entity);
    if (would_hit && steps(gap(entity.box(), other.box())) <= limits::movement) traps.push_back(other.id);
  }
  return traps;
}

// Why it cannot even pass there, as things truly stand.
std::optional<Halt> obstacle_on_the_way(const World& world, const Entity& entity, Cell corner) {
  std::optional<Halt> halt;
  Box{corner, entity.size}.each_cell([&](Cell cell) {
    const Entity* other = world.actor_at(cell);
    const bool is_arriving = other == nullptr && world.indexes.occupants[cell] != EntityId::none;
    if (!halt && (is_arriving || !is_walkable(world.terrain[cell]))) halt = Halt::blocked;
    if (other != nullptr && hostile(entity, *other)) halt = Halt::enemy;
  });
  return halt;
}

void spring_traps(World& world, const Entity& entity, std::span<const EntityId> traps) {
  for (const EntityId id : traps) {
    const Entity& trap = std::as_const(world).get(id);
    if (trap.leaving || !entity.alive() || gap(entity.box(), trap.box()) != Cell{}) continue;
    world.step.action.march_is_final = true;
    meet(world, world.get(id));
  }
}

Halt follow_path(World& world, Entity& entity, std::span<const Cell> path) {
  const std::vector<EntityId> traps = traps_around(world, world.effort(), entity);
  const std::vector<StatusInstance> statuses = entity.actor().statuses;
  for (const Cell cell : path) {
    if (const std::optional<Halt> halt = obstacle_on_the_way(world, entity, cell)) return *halt;
    if (!world.has_room({cell, entity.size}, entity.id)) continue;
    move_to(world, entity, cell);
    // An aura may be that of somebody unseen.
    world.step.action.march_is_final |= world.has_fog() && entity.actor().statuses != statuses;
    spring_traps(world, entity, traps);
    if (cell == path.back()) return Halt::done;
    if (!entity.alive() || entity.at != cell || bears(entity.actor(), &StatusKind::stun)) return Halt::hurt;
  }
  return Halt::blocked;
}

// Since that event of the step.
bool has_seen_more(const World& world, std::size_t told, const Knowledge& before) {
  return std::ranges::any_of(std::span(world.step.events).subspan(told), [&](const AddressedEvent& addressed) {
    const auto* sighted = std::get_if<event::Sighted>(&addressed.event);
    if (sighted == nullptr || addressed.audience != only(before.team)) return false;
    return std::ranges::any_of(sighted->visible, [&](Run run) {
      return Box{run.first, {run.length, 1}}.any_cell([&](Cell cell) { return !before.sees(cell); });
    });
  });
}

}  // namespace

int movement_of(const World& world, const Entity& entity) {
  if (!world.is_a_marcher(entity)) return 0;
  return std::min(estimating(world).amount(*entity.actor().kind->movement, {entity, entity}), limits::movement);
}

Verdict check_setting_off(const World& world, const Entity& entity) {
  if (!world.has_map()) return illegal("this battle has no map");
  if (!world.is_a_marcher(entity)) return illegal("that actor takes steps, and does not march");
  return world.acting.has_marched(entity.id) ? illegal("that actor has marched in this turn") : Verdict();
}

Verdict check_march(const World& world, Effort& effort, const Entity& entity, std::optional<Cell> to) {
  if (Verdict refusal = check_setting_off(world, entity)) return refusal;
  if (!to) return illegal("a march needs a cell to go to");
  if (*to == entity.at) return illegal("you are there already");
  const MarchMap map(world, effort, entity, movement_of(world, entity), entity.team);
  if (!map.can_pass(*to)) return illegal("that is out of reach");
  return map.can_end_at(*to) ? Verdict() : illegal("an ally stands there");
}

std::vector<Cell> marches_of(const World& world, Effort& effort, const Entity& entity) {
  Action action{.kind = ActionKind::march};
  if (check_setting_off(world, entity) || check_conditions(world, effort, entity, action, Conditions::without_the_aim))
    return {};
  std::vector<Cell> cells = MarchMap(world, effort, entity, movement_of(world, entity), entity.team).ends();
  std::erase_if(cells, [&](Cell cell) {
    action.at = cell;
    return check_conditions(world, effort, entity, action, Conditions::on_the_aim).has_value();
  });
  return cells;
}

std::vector<Cell> path_of_march(const World& world, Effort& effort, const Entity& entity, Cell to) {
  std::set<Cell> hazards;
  for (const EntityId id : traps_around(world, effort, entity)) {
    const Entity& trap = world.get(id);
    if (is_seen_by(world, entity.team, trap)) trap.box().each_cell([&](Cell cell) { hazards.insert(cell); });
  }
  const MarchMap map(world, effort, entity, movement_of(world, entity), entity.team, hazards);
  // A preview's world lacks the secrets that a movement may go by.
  return map.can_pass(to) ? map.path_to(to) : std::vector<Cell>();
}

void march(World& world, Entity& entity, Cell to) {
  const std::vector<Cell> path = path_of_march(world, world.effort(), entity, to);
  const Knowledge* knowledge = world.knowledge_of(entity.team);
  const Knowledge before{.team = entity.team,
                         .visible = knowledge != nullptr ? knowledge->visible : std::vector<Run>()};
  const std::size_t told = world.step.events.size();
  const Cell from = entity.at;

  world.acting.marched.push_back(entity.id);
  world.emit(event::Marched{{entity.id}}, entity.seen_by);
  const Halt halt = follow_path(world, entity, path);
  if (halt != Halt::done) world.emit(event::Halted{entity.id, halt}, entity.seen_by & only(entity.team));
  if (entity.alive() && entity.at != from) set_off(world, When::move, entity);
  world.step.action.march_is_final |=
      halt != Halt::done || world.usage.reactions > 0 || has_seen_more(world, told, before);
}

}  // namespace fray::engine
