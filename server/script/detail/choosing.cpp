#include "fray/script/detail/choosing.hpp"

#include "fray/engine/battle.hpp"
#include "fray/engine/turns/orders.hpp"
#include "fray/script/detail/api.hpp"
#include "fray/script/detail/roles.hpp"
#include "fray/script/detail/values.hpp"

namespace fray::script {
namespace {

using engine::Action;
using engine::ActionKind;
using engine::Entity;

constexpr int work_per_action = 20;
constexpr int work_per_cell = 4;
constexpr int work_per_preview = 1000;
// For the copy that a preview is tried in.
constexpr int work_per_previewed_entity = 20;

void push_cells(lua_State* lua, const std::vector<engine::Run>& runs) {
  std::vector<engine::Cell> cells;
  for (const auto [first, length] : runs) {
    Sandbox::of(lua).charge(std::int64_t{work_per_cell} * length);
    engine::Box{first, {length, 1}}.each_cell([&](engine::Cell cell) { cells.push_back(cell); });
  }
  push_list(lua, cells, [&](engine::Cell cell) { push(lua, cell); });
}

void add_subject(lua_State* lua, const engine::World& world, const engine::Actor& actor, const Action& action) {
  const bool has_skill = action.kind == ActionKind::cast || action.kind == ActionKind::cancel;
  if (has_skill && action.slot != engine::slot_of_march) set(lua, "skill", actor.slots.at(action.slot).skill->name);
  if (!action.item.empty()) set(lua, "item", action.item);
  if (!action.zone.empty()) set(lua, "zone", action.zone);
  if (action.index) set(lua, "index", *action.index);
  if (!action.into.empty()) set(lua, "into", action.into);
  if (action.kind != ActionKind::choose) return;
  const engine::OpenPrompt& prompt = actor.prompts.front();
  const Entity* candidate = world.find(prompt.candidate(action.option));
  set(lua, "option", action.option);
  set(lua, "prompt", prompt.prompt->name);
  set(lua, "title", prompt[action.option].title);
  if (candidate != nullptr) set(lua, "candidate", candidate);
}

void push_action(lua_State* lua, const engine::ScriptCall& call, const engine::Legal& legal) {
  const Action& action = legal.action;
  const Entity& actor = action.actor != engine::EntityId::none ? call.world->get(action.actor) : *call.self;
  Sandbox::of(lua).charge(work_per_action);
  lua_createtable(lua, 0, 4);
  set(lua, "kind", name_of(action.kind));
  set(lua, "actor", &actor);
  add_subject(lua, *call.world, actor.actor(), action);
  if (action.direction) set(lua, "dir", name_of(*action.direction));
  if (action.target != engine::EntityId::none) set(lua, "target", call.world->find(action.target));
  if (action.at) set(lua, "at", *action.at);
  if (legal.cells.empty()) return;
  push_cells(lua, legal.cells);
  lua_setfield(lua, -2, "cells");
}

void push_blow(lua_State* lua, const engine::World& world, const engine::Blow& blow) {
  lua_createtable(lua, 0, 9);
  set(lua, "by", world.find(blow.by));
  set(lua, "target", world.find(blow.target));
  set(lua, "effect", name_of(blow.change));
  set(lua, "source", name_of(blow.cause));
  set(lua, "hit", blow.hit.value_or(100));
  set(lua, "critical", blow.critical);
  set(lua, "least", blow.amount.least);
  set(lua, "most", blow.amount.most);
  set(lua, "certain", blow.is_certain);
}

void push_recipient(lua_State* lua, const engine::World& world, const engine::Reached& reached) {
  lua_createtable(lua, 0, 4);
  set(lua, "target", world.find(reached.id));
  set(lua, "least_hp", reached.hp.least);
  set(lua, "most_hp", reached.hp.most);
  push_list(lua, reached.statuses, [&](const engine::Definition* status) { push(lua, status->name); });
  lua_setfield(lua, -2, "statuses");
}

int preview(lua_State* lua) {
  Sandbox& sandbox = Sandbox::of(lua);
  const engine::ScriptCall& call = sandbox.call();
  if (call.role != engine::Role::bot) sandbox.fail("only a bot_script can call fray.preview");
  const engine::World& world = *call.world;
  const engine::Seat seat = call.self->seat.value();
  const Action action = in_team_ids(world, seat, choice_of_bot_at(lua, 1, call));
  sandbox.charge(work_per_preview + (work_per_previewed_entity * std::ssize(world.entities)));
  const engine::PreviewAnswer answer = call.battle->preview({seat, action});
  sandbox.charge(answer.effort);
  if (answer.refusal) {
    lua_pushnil(lua);
    push(lua, answer.refusal->reason);
    return 2;
  }
  const engine::Preview& seen = answer.previews.at(0);
  lua_createtable(lua, 0, 4);
  push_list(lua, seen.blows, [&](const engine::Blow& blow) { push_blow(lua, world, blow); });
  lua_setfield(lua, -2, "blows");
  push_list(lua, seen.recipients, [&](const engine::Reached& one) { push_recipient(lua, world, one); });
  lua_setfield(lua, -2, "recipients");
  set(lua, "delayed", seen.is_delayed);
  set(lua, "uncertain", seen.is_uncertain);
  return 1;
}

}  // namespace

void push_legal(lua_State* lua, const engine::ScriptCall& call) {
  push_list(lua, list_legal(*call.world, call.battle->history(), call.self->seat.value()),
            [&](const engine::Legal& legal) { push_action(lua, call, legal); });
}

Action choice_of_bot_at(lua_State* lua, int index, const engine::ScriptCall& call) {
  constexpr auto own_fields = engine::name_list("actor", "index", "option", "prompt", "title", "candidate", "cells");
  const int top = lua_gettop(lua);
  const auto has = [&](const char* field) {
    return lua_istable(lua, index) && lua_getfield(lua, index, field) != LUA_TNIL;
  };
  const Entity& actor = has("actor") ? actor_at(lua, -1) : *call.self;
  Action action = action_at(lua, index, actor, own_fields);
  if (&actor != call.self) action.actor = actor.id;
  if (action.kind != ActionKind::cast && action.kind != ActionKind::cancel) action.slot = 0;
  if (has("index")) action.index = number_at(lua, -1, "an index", 0);
  if (has("option")) action.option = number_at(lua, -1, "an option", 0);
  if (has("cells") && !action.at) Sandbox::of(lua).fail(R"(set this action's "at" to one of its "cells")");
  lua_settop(lua, top);
  return action;
}

void add_previews(lua_State* lua) { set(lua, "preview", preview); }

}  // namespace fray::script
