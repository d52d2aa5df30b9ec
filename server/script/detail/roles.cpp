#include "fray/script/detail/roles.hpp"

#include <fmt/format.h>

#include "fray/engine/rules/effects/applying.hpp"
#include "fray/script/detail/values.hpp"
#include "fray/support/text.hpp"

namespace fray::script {
namespace {

using engine::Role;
using engine::ScriptCall;

void push_effect_context(lua_State* lua, const ScriptCall& call) {
  const engine::Use& use = *call.use;
  const auto push_target = [&](const engine::Target& target) { push(lua, call.world->find(target.id)); };
  lua_createtable(lua, 0, 8);
  set(lua, "user", call.self);
  set(lua, "at", use.aim);
  set(lua, "dealt", use.occasion.dealt);
set(lua, "stacks", use.occasion.stacks);
  push_list(lua, use.targets, [&](const engine::Target& target) {
    push_target(target);
    set(lua, "critical", target.critical);
  });
  lua_geti(lua, -1, 1);
  lua_setfield(lua, -3, "target");
  lua_setfield(lua, -2, "targets");
  lua_createtable(lua, 0, static_cast<int>(call.arguments.size()));
  for (const auto& [name, value] : call.arguments) set(lua, name.c_str(), std::get<int>(value));
  lua_setfield(lua, -2, "args");
}

engine::Ai ai_at(lua_State* lua, int index) {
  return static_cast<engine::Ai>(choice_at(lua, index, "AI", names_of(engine::Ai{})));
}

engine::Decision decision_at(lua_State* lua, int index) {
  if (!lua_istable(lua, index))
    Sandbox::of(lua).fail("a victory script returns nothing, {winner = TEAM}, or {} for a draw");
  check_fields(lua, index, engine::name_list("winner"));
  if (lua_getfield(lua, index, "winner") == LUA_TNIL) return {};
  return {team_at(lua, -1)};
}

engine::Grid<engine::Tile> map_at(lua_State* lua, int index, engine::Size size) {
  Sandbox& sandbox = Sandbox::of(lua);
  const std::string shape = fmt::format("a generator returns {} rows of {} tiles", size.height, size.width);
  if (!lua_istable(lua, index) || lua_rawlen(lua, index) != static_cast<lua_Unsigned>(size.height)) sandbox.fail(shape);
  engine::Grid<engine::Tile> tiles(size, engine::Tile::wall);
  int walkable = 0;
  for (int y = 0; y < size.height; ++y, lua_pop(lua, 1)) {
    lua_geti(lua, index, y + 1);
    const std::string_view row = text_at(lua, -1, "a row");
    if (std::ssize(row) != size.width) sandbox.fail(fmt::format("{}, but row {} has {}", shape, y + 1, row.size()));
    for (int x = 0; x < size.width; ++x) {
      const auto tile = engine::from_name<engine::Tile>(row.substr(x, 1));
      if (!tile || tile == engine::Tile::none)
        sandbox.fail(fmt::format("{} in row {} is no tile", quote(row.substr(x, 1)), y + 1));
      tiles[{x, y}] = *tile;
      walkable += is_walkable(*tile) ? 1 : 0;
    }
  }
  if (walkable < 2) sandbox.fail("a floor needs two cells to walk on, for its start and its exit");
  return tiles;
}

int slot_of(lua_State* lua, const engine::Entity& actor) {
  const engine::Ability& skill = definition_at(lua, -1, "skill", Sandbox::of(lua).world().pack().skills);
  const std::vector<engine::Slot>& slots = actor.actor().slots;
  return static_cast<int>(std::ranges::find(slots, &skill, &engine::Slot::skill) - slots.begin());
}

}  // namespace

int push_arguments(lua_State* lua, const ScriptCall& call) {
  switch (call.role) {
    case Role::effect:
case Role::condition:
      push_effect_context(lua, call);
      return 1;
    case Role::ai:
      push(lua, call.self);
      return 1;
    case Role::victory:
      return 0;
    case Role::generator:
      break;
  }
  push(lua, call.size.width);
  push(lua, call.size.height);
  push(lua, call.floor);
  return 3;
}

void read_answer(lua_State* lua, const ScriptCall& call, engine::ScriptResult& result) {
  const int answer = lua_gettop(lua);
  if (call.role == Role::generator) {
    result.answer = map_at(lua, answer, call.size);
  } else if (call.role == Role::effect || lua_isnil(lua, answer)) {
    return;
  } else if (call.role == Role::victory) {
    result.answer = decision_at(lua, answer);
  } else if (lua_type(lua, answer) == LUA_TSTRING) {
    result.answer = ai_at(lua, answer);
  } else {
    result.answer = action_at(lua, answer, *call.self);
  }
}

engine::Action action_at(lua_State* lua, int index, const engine::Entity& actor) {
  if (!lua_istable(lua, index)) Sandbox::of(lua).fail(R"(an action looks like {kind = "move", dir = "n"})");
  check_fields(lua, index, engine::name_list("kind", "dir", "skill", "item", "target", "at"));
  const auto has = [&](const char* field) { return lua_getfield(lua, index, field) != LUA_TNIL; };
  has("kind");
  engine::Action action{
      .kind = static_cast<engine::ActionKind>(choice_at(lua, -1, "action", names_of(engine::ActionKind{}))),
      .slot = -1};
  if (has("dir"))
    action.direction = static_cast<engine::Direction>(choice_at(lua, -1, "direction", names_of(engine::Direction{})));
  if (has("skill")) action.slot = slot_of(lua, actor);
  if (has("item")) action.item = definition_at(lua, -1, "item", Sandbox::of(lua).world().pack().items).name;
  if (has("target")) action.target = entity_at(lua, -1).id;
  if (has("at")) action.at = cell_at(lua, -1);
  lua_pop(lua, 6);
  return action;
}

}  // namespace fray::script
