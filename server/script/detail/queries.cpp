#include "fray/engine/model/stats.hpp"
#include "fray/engine/rules/actions/actions.hpp"
#include "fray/engine/rules/actions/marching.hpp"
#include "fray/engine/space/fog.hpp"
#include "fray/engine/space/perception.hpp"
#include "fray/script/detail/api.hpp"
#include "fray/script/detail/roles.hpp"
#include "fray/script/detail/sight.hpp"
#include "fray/script/detail/values.hpp"

namespace fray::script {
namespace {

using engine::Entity;
using engine::World;

constexpr int work_per_search = 100;

const World& world_of(lua_State* lua) { return Sandbox::of(lua).world(); }
engine::Effort& effort_of_step(lua_State* lua) { return *Sandbox::of(lua).call().effort; }

// Whether a condition stays within its budget must not tell how many are unseen.
void charge_for_search(lua_State* lua) {
  const std::int64_t entities = std::ssize(world_of(lua).entities);
  Sandbox& sandbox = Sandbox::of(lua);
  if (!sandbox.call().is_question) return sandbox.charge(work_per_search + entities);
  sandbox.charge(work_per_search);
  effort_of_step(lua) += entities * engine::effort_of::script_instruction;
}

int answer(lua_State* lua, const auto& value) {
  push(lua, value);
  return 1;
}

int answer_entities(lua_State* lua, std::vector<const Entity*> entities) {
  std::erase_if(entities, [&](const Entity* entity) { return if_shown(lua, entity) == nullptr; });
  charge_for_search(lua);
  push_list(lua, entities, [&](const Entity* entity) { push(lua, entity); });
  return 1;
}

// A question may be asked while its actor's loose turn is set aside.
int tick(lua_State* lua) {
  const World& world = world_of(lua);
  const engine::ScriptCall& call = Sandbox::of(lua).call();
  return answer(lua, call.is_question ? world.tick_for(*call.self) : world.tick);
}

int roll(lua_State* lua) {
  Sandbox::of(lua).forbid_in_condition("fray.roll");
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
    if (!entity.leaving && !entity.in_reserve() && is_wanted(entity)) found.push_back(&entity);
  }
  return answer_entities(lua, std::move(found));
}

int actors(lua_State* lua) {
  return list_entities(lua, [](const Entity& entity) { return entity.alive(); });
}

int entities(lua_State* lua) {
  return list_entities(lua, [](const Entity& /*entity*/) { return true; });
}

int reserves(lua_State* lua) {
  const engine::Team team = actor_at(lua, 1).team;
  notice_secret(lua, only(team));
  std::vector<const Entity*> found;
  world_of(lua).each_actor(only(team), [&](const Entity& entity) {
    if (entity.in_reserve() && !entity.leaving) found.push_back(&entity);
  });
  return answer_entities(lua, std::move(found));
}

// What a rival sees or may do rests on what only its team knows.
bool is_question_about_rival(lua_State* lua, const Entity& actor) {
  const engine::ScriptCall& call = Sandbox::of(lua).call();
  return call.is_question && actor.team != call.team;
}

void keep_to_own_team(lua_State* lua, std::string_view why) {
  if (Sandbox::of(lua).call().role == engine::Role::condition) Sandbox::of(lua).fail(why);
  notice_secret(lua, 0);
}

template <engine::Side side>
int perceived(lua_State* lua) {
  const Entity& self = actor_at(lua, 1);
  if (is_question_about_rival(lua, self) && world_of(lua).has_fog()) {
    keep_to_own_team(lua, "under fog, a condition cannot ask what another team's actor sees");
  }
  return answer_entities(lua,
                         engine::perceived(world_of(lua), effort_of_step(lua), self, side, engine::limits::entities));
}

engine::Cell noticed_cell(lua_State* lua) {
  const engine::Cell cell = cell_at(lua, 1);
  notice(lua, watchers_of(world_of(lua), cell));
  return cell;
}

int occupant(lua_State* lua) { return answer(lua, world_of(lua).actor_at(noticed_cell(lua))); }

int tile(lua_State* lua) {
  const engine::Tile shown = tile_shown(lua, noticed_cell(lua));
  return answer(lua, std::string(1, world_of(lua).pack().tiles.glyph_of(shown)));
}

int terrain(lua_State* lua) {
  const engine::Tile shown = tile_shown(lua, noticed_cell(lua));
  return answer(lua, world_of(lua).pack().tiles.name_of(shown));
}

engine::Box box_at(lua_State* lua, int index) {
  return is_entity(lua, index) ? entity_at(lua, index).box() : engine::Box{cell_at(lua, index), {}};
}

int distance(lua_State* lua) {
  const engine::Box from = box_at(lua, 1);
  const engine::Box to = box_at(lua, 2);
  return answer(lua, Sandbox::of(lua).compass().distance(gap(from, to)));
}

int direction(lua_State* lua) {
  const engine::Box from = box_at(lua, 1);
  const engine::Box to = box_at(lua, 2);
  return answer(lua, name_of(Sandbox::of(lua).compass().heading(gap(from, to))));
}

int stat(lua_State* lua) {
  const Entity& entity = actor_at(lua, 1);
  return answer(lua, stat_of(entity, definition_at(lua, 2, "stat", world_of(lua).pack().stats)));
}

int resource(lua_State* lua) {
  const Entity& entity = actor_at(lua, 1);
  const engine::Resource& which = definition_at(lua, 2, "resource", world_of(lua).pack().resources);
  return answer(lua, read_property(lua, entity, engine::Property::resource, &which));
}

int items(lua_State* lua) {
  const Entity& entity = actor_at(lua, 1);
  const engine::Ability& which = definition_at(lua, 2, "item", world_of(lua).pack().items);
  return answer(lua, read_property(lua, entity, engine::Property::carried, &which));
}

int stacks(lua_State* lua) {
  const auto& statuses = actor_at(lua, 1).actor().statuses;
  const auto found = std::ranges::find(statuses, &definition_at(lua, 2, "status", world_of(lua).pack().statuses),
                                       &engine::StatusInstance::kind);
  return answer(lua, found != statuses.end() ? found->stacks : 0);
}

// While it lasts, a question on this thread is waiting for the answer to `fray.can`.
class Asking {
 public:
  explicit Asking(bool is_question) : before_(std::exchange(is_under_way, is_question)) {}
  ~Asking() { is_under_way = before_; }
  Asking(const Asking&) = delete;
  Asking& operator=(const Asking&) = delete;

  static inline thread_local bool is_under_way = false;

 private:
  bool before_;
};

int can(lua_State* lua) {
  Sandbox& sandbox = Sandbox::of(lua);
  const Entity& entity = actor_at(lua, 1);
  const engine::Action action = action_at(lua, 2, entity);
  charge_for_search(lua);
  if (Asking::is_under_way)
    sandbox.fail("a condition that another asks about with fray.can cannot call fray.can itself");
  if (is_question_about_rival(lua, entity))
    keep_to_own_team(lua, "a condition cannot ask what another team's actor can do");

  const Asking asking(sandbox.call().is_question);
  const World& world = world_of(lua);
  // The scripts that it may run count against this one's budget.
  engine::Effort of_conditions = 0;
  const engine::Verdict refusal =
      check(world, world.pack().uses.conditions ? of_conditions : effort_of_step(lua), entity, action);
  sandbox.charge(of_conditions);
  if (refusal && refusal->of_script && refusal->of_script->error) sandbox.fail(*refusal->of_script->error);
  return answer(lua, !refusal);
}

int marches(lua_State* lua) {
  Sandbox& sandbox = Sandbox::of(lua);
  // A march's own conditions are asked about each cell, and must not set off the same search.
  if (sandbox.call().role == engine::Role::condition || Asking::is_under_way)
    sandbox.fail("a condition cannot call fray.marches; ask about one cell with fray.can");
  const Entity& entity = actor_at(lua, 1);
  notice_secret(lua, only(entity.team));
  sandbox.charge(work_per_search);
  engine::Effort effort = 0;
  const std::vector<engine::Cell> cells =
      entity.alive() ? marches_of(world_of(lua), effort, entity) : std::vector<engine::Cell>();
  sandbox.charge(effort / engine::effort_of::script_instruction);
  push_list(lua, cells, [&](engine::Cell cell) { push(lua, cell); });
  return 1;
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
  if (!Sandbox::of(lua).is_wider()) return;
  set(lua, "reserves", reserves);
  set(lua, "terrain", terrain);
  set(lua, "marches", marches);
}

}  // namespace fray::script
