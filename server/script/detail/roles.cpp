#include "fray/script/detail/roles.hpp"

#include <fmt/format.h>

#include "fray/engine/model/items.hpp"
#include "fray/engine/rules/effects/applying.hpp"
#include "fray/script/detail/choosing.hpp"
#include "fray/script/detail/items.hpp"
#include "fray/script/detail/values.hpp"
#include "fray/script/detail/variables.hpp"
#include "fray/support/text.hpp"

namespace fray::script {
namespace {

using engine::Role;
using engine::ScriptCall;

// It may be out of sight.
int giver_of_effect(lua_State* lua) {
  if (!asks_for(lua, "giver")) return 0;
  const ScriptCall& call = Sandbox::of(lua).call();
  push(lua, call.world->find(call.use->occasion.giver));
  return 1;
}

void add_occasion(lua_State* lua, const engine::Occasion& occasion) {
  push_reference(lua, occasion.item);
  lua_setfield(lua, -2, "item");
  push_reference(lua, occasion.source);
  lua_setfield(lua, -2, "source");
  if (occasion.type != nullptr) set(lua, "type", occasion.type->name);
  set(lua, "cause", name_of(occasion.cause));
  set(lua, "critical", occasion.critical);
  read_on_demand(lua, "effect", giver_of_effect);
}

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
  for (const auto& [name, value] : call.arguments) {
    push_value(lua, value);
    lua_setfield(lua, -2, name.c_str());
  }
  lua_setfield(lua, -2, "args");
  if (Sandbox::of(lua).is_wider()) add_occasion(lua, use.occasion);
}

engine::Ai ai_at(lua_State* lua, int index) {
  constexpr auto names = names_of(engine::Ai{});
  const std::size_t known = Sandbox::of(lua).is_wider() ? names.size() : number_of(engine::Ai::follow);
  return static_cast<engine::Ai>(choice_at(lua, index, "AI", std::span(names).first(known)));
}

// As an illegal action, an order would become a wait without a word.
engine::Action action_of_ai_at(lua_State* lua, int index, const engine::Entity& actor) {
  using enum engine::ActionKind;
  engine::Action action = action_at(lua, index, actor);
  constexpr std::array orders{travel, rest, hold, withdraw, explore, follow};
  if (Sandbox::of(lua).is_wider() && !actor.seat && std::ranges::count(orders, action.kind) > 0)
    Sandbox::of(lua).fail(R"(only a seat can give that order; to keep near a seated ally, return "follow")");
  return action;
}

engine::Decision decision_at(lua_State* lua, int index) {
  if (!lua_istable(lua, index))
    Sandbox::of(lua).fail("a victory script returns nothing, {winner = TEAM}, or {} for a draw");
  check_fields(lua, index, engine::name_list("winner"));
  if (lua_getfield(lua, index, "winner") == LUA_TNIL) return {};
  return {team_at(lua, -1)};
}

engine::Grid<engine::Tile> map_at(lua_State* lua, int index, const ScriptCall& call) {
  Sandbox& sandbox = Sandbox::of(lua);
  const engine::Size size = call.size;
  const std::string shape = fmt::format("a generator returns {} rows of {} tiles", size.height, size.width);
  if (!lua_istable(lua, index) || lua_rawlen(lua, index) != static_cast<lua_Unsigned>(size.height)) sandbox.fail(shape);
  engine::Grid<engine::Tile> tiles(size, engine::Tile::wall);
  int walkable = 0;
  for (int y = 0; y < size.height; ++y, lua_pop(lua, 1)) {
    lua_geti(lua, index, y + 1);
    const std::string_view row = text_at(lua, -1, "a row");
    if (std::ssize(row) != size.width) sandbox.fail(fmt::format("{}, but row {} has {}", shape, y + 1, row.size()));
    for (int x = 0; x < size.width; ++x) {
      const auto tile = call.tiles->with_glyph(row[x]);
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

// From the top of the stack: a name, or one of the actor's own items.
void read_item(lua_State* lua, const engine::Entity& actor, engine::Action& action) {
  const engine::World& world = Sandbox::of(lua).world();
  const engine::Reference* reference = reference_at(lua, -1);
  if (reference == nullptr) {
    action.item = definition_at(lua, -1, "item", world.pack().items).name;
    return;
  }
  if (reference->holder != actor.id) Sandbox::of(lua).fail("that actor does not hold that item");
  action.item = reference->what->name;
  if (const engine::Item* item = instance_of(world, *reference)) {
    const engine::Action on_item = action_on(action.kind, actor.actor(), *item);
    action.zone = on_item.zone;
    action.index = on_item.index;
  }
}

std::string zone_name_at(lua_State* lua) {
  const engine::Zone* zone = zone_at(lua, -1);
  return zone != nullptr ? zone->name : std::string(engine::bag_name);
}

bool allows(lua_State* lua, int answer) {
  if (!lua_isboolean(lua, answer))
    Sandbox::of(lua).fail("a condition returns true, false or nothing; give a sentence with fray.refuse");
  return lua_toboolean(lua, answer) != 0;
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
    case Role::bot:
      push(lua, call.self);
      push_legal(lua, call);
      return 2;
    case Role::judge:
      push(lua, call.world->scenario().teams.at(number_of(call.team.value())));
      push(lua, call.judgement);
      return 2;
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
    result.answer = map_at(lua, answer, call);
  } else if (call.role == Role::judge) {
    result.answer = number_at(lua, answer, "a judgement");
  } else if (call.role == Role::effect || lua_isnil(lua, answer)) {
    return;
  } else if (call.role == Role::bot) {
    result.answer = choice_of_bot_at(lua, answer, call);
  } else if (call.role == Role::condition) {
    if (!allows(lua, answer)) result.refusal.emplace();
  } else if (call.role == Role::victory) {
    result.answer = decision_at(lua, answer);
  } else if (lua_type(lua, answer) == LUA_TSTRING) {
    result.answer = ai_at(lua, answer);
  } else {
    result.answer = action_of_ai_at(lua, answer, *call.self);
  }
}

engine::Action action_at(lua_State* lua, int index, const engine::Entity& actor,
                         std::span<const std::string_view> further_fields) {
  if (!lua_istable(lua, index)) Sandbox::of(lua).fail(R"(an action looks like {kind = "move", dir = "n"})");
  constexpr auto fields = engine::name_list("kind", "dir", "skill", "item", "target", "at", "zone", "into");
  constexpr auto kinds = names_of(engine::ActionKind{});
  const bool is_wider = Sandbox::of(lua).is_wider();
  const int top = lua_gettop(lua);
  std::vector<std::string_view> known(fields.begin(), fields.end() - (is_wider ? 0 : 2));
  known.insert(known.end(), further_fields.begin(), further_fields.end());
  check_fields(lua, index, known);
  const auto has = [&](const char* field) { return lua_getfield(lua, index, field) != LUA_TNIL; };
  has("kind");
  const std::size_t known_kinds = is_wider ? kinds.size() : number_of(engine::ActionKind::put);
  engine::Action action{
      .kind = static_cast<engine::ActionKind>(choice_at(lua, -1, "action", std::span(kinds).first(known_kinds))),
      .slot = -1};
  if (has("dir"))
    action.direction = static_cast<engine::Direction>(choice_at(lua, -1, "direction", names_of(engine::Direction{})));
  if (has("skill")) action.slot = slot_of(lua, actor);
  if (has("item")) read_item(lua, actor, action);
  if (has("target")) action.target = entity_at(lua, -1).id;
  if (has("at")) action.at = cell_at(lua, -1);
  if (is_wider && has("zone")) action.zone = zone_name_at(lua);
  if (is_wider && has("into")) action.into = zone_name_at(lua);
  lua_settop(lua, top);
  return action;
}

}  // namespace fray::script
