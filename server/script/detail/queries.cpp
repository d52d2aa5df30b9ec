#include "fray/engine/model/stats.hpp"
#include "fray/engine/rules/actions/actions.hpp"
#include "fray/engine/space/fog.hpp"
#include "fray/engine/space/perception.hpp"
#include "fray/script/detail/api.hpp"
#include "fray/script/detail/roles.hpp"
#include "fray/script/detail/values.hpp"
#include "fray/engine/model/items.hpp"

namespace fray::script {
namespace {

using engine::Entity;
using engine::World;

constexpr int work_per_search = 100;

const World& world_of(lua_State* lua) { return Sandbox::of(lua).world(); }
engine::Effort& effort_of_step(lua_State* lua) { return *Sandbox::of(lua).call().effort; }

int answer(lua_State* lua, const auto& value) {
  push(lua, value);
  return 1;
}

int answer_entities(lua_State* lua, const std::vector<const Entity*>& entities) {
  Sandbox::of(lua).charge(work_per_search + std::ssize(world_of(lua).entities));
  push_list(lua, entities, [&](const Entity* entity) { push(lua, entity); });
  return 1;
}

int tick(lua_State* lua) { return answer(lua, world_of(lua).tick); }

int roll(lua_State* lua) {
  const bool has_count = lua_gettop(lua) > 1;
  const int count = has_count ? number_at(lua, 1, "the count", 0, engine::limits::dice_per_roll) : 1;
  const int sides = number_at(lua, has_count ? 2 : 1, "the number of sides", 1);
  Sandbox::of(lua).charge(std::int64_t{count} * 4);
  engine::Roller roller = Sandbox::of(lua).call().roller;
  return answer(lua, roller.roll({count, sides}));
}

int find_entity(lua_State* lua) {
  const Entity* entity = world_of(lua).find(engine::EntityId{number_at(lua, 1, "an id")});
  if (entity == nullptr) notice(lua, 0);
  return answer(lua, entity);
}

// Even an empty list tells that there is nobody in the dark.
int list_entities(lua_State* lua, auto&& is_wanted) {
  notice(lua, 0);
  std::vector<const Entity*> found;
  for (const Entity& entity : world_of(lua).entities) {
    if (!entity.leaving && is_wanted(entity)) found.push_back(&entity);
  }
  return answer_entities(lua, found);
}

int actors(lua_State* lua) {
  return list_entities(lua, [](const Entity& entity) { return entity.alive(); });
}

int entities(lua_State* lua) {
  return list_entities(lua, [](const Entity& /*entity*/) { return true; });
}

template <engine::Side side>
int perceived(lua_State* lua) {
  const Entity& self = actor_at(lua, 1);
  return answer_entities(lua,
                         engine::perceived(world_of(lua), effort_of_step(lua), self, side, engine::limits::entities));
}

engine::Cell noticed_cell(lua_State* lua) {
  const engine::Cell cell = cell_at(lua, 1);
  notice(lua, watchers_of(world_of(lua), cell));
  return cell;
}

int occupant(lua_State* lua) { return answer(lua, world_of(lua).actor_at(noticed_cell(lua))); }
int tile(lua_State* lua) { return answer(lua, name_of(world_of(lua).terrain[noticed_cell(lua)])); }

engine::Box box_at(lua_State* lua, int index) {
  return is_entity(lua, index) ? entity_at(lua, index).box() : engine::Box{cell_at(lua, index), {}};
}

int distance(lua_State* lua) {
  const engine::Box from = box_at(lua, 1);
  const engine::Box to = box_at(lua, 2);
  return answer(lua, steps(gap(from, to)));
}

int direction(lua_State* lua) {
  const engine::Box from = box_at(lua, 1);
  const engine::Box to = box_at(lua, 2);
  return answer(lua, name_of(heading(gap(from, to))));
}

int stat(lua_State* lua) {
  const Entity& entity = actor_at(lua, 1);
  return answer(lua, stat_of(entity, definition_at(lua, 2, "stat", world_of(lua).pack().stats)));
}

int resource(lua_State* lua) {
  const Entity& entity = actor_at(lua, 1);
  return answer(lua,
                count_of(entity.actor().resources, definition_at(lua, 2, "resource", world_of(lua).pack().resources)));
}

int items(lua_State* lua) {
  const Entity& entity = actor_at(lua, 1);
  return answer(lua, count_carried(entity.actor(), definition_at(lua, 2, "item", world_of(lua).pack().items)));
}

int stacks(lua_State* lua) {
  const auto& statuses = actor_at(lua, 1).actor().statuses;
  const auto found = std::ranges::find(statuses, &definition_at(lua, 2, "status", world_of(lua).pack().statuses),
                                       &engine::StatusInstance::kind);
  return answer(lua, found != statuses.end() ? found->stacks : 0);
}

int can(lua_State* lua) {
  const Entity& entity = actor_at(lua, 1);
  const engine::Action action = action_at(lua, 2, entity);
  Sandbox::of(lua).charge(work_per_search + std::ssize(world_of(lua).entities));
  return answer(lua, !check(world_of(lua), effort_of_step(lua), entity, action).has_value());
}

}  // namespace

void add_queries(lua_State* lua) {
  set(lua, "tick", tick);
  set(lua, "roll", roll);
  set(lua, "entity", find_entity);
  set(lua, "entities", entities);
  set(lua, "actors", actors);
  set(lua, "enemies", &perceived<engine::Side::enemies>);
  set(lua, "allies", &perceived<engine::Side::allies>);
  set(lua, "actor_at", occupant);
  set(lua, "tile", tile);
  set(lua, "distance", distance);
  set(lua, "direction", direction);
  set(lua, "stat", stat);
  set(lua, "resource", resource);
  set(lua, "items", items);
  set(lua, "stacks", stacks);
  set(lua, "can", can);
}

}  // namespace fray::script
