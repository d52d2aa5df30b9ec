#include <set>

#include <fmt/format.h>

#include "fray/engine/rules/script_calls.hpp"
#include "fray/engine/space/fog.hpp"
#include "fray/script/detail/api.hpp"
#include "fray/script/detail/effect_table.hpp"
#include "fray/script/detail/tables.hpp"
#include "fray/script/detail/values.hpp"
#include "fray/support/text.hpp"
#include "fray/engine/rules/variables.hpp"

namespace fray::script {
namespace {

using engine::EntityId;
using engine::request::Assign;

void submit(lua_State* lua, engine::Request request) {
  Sandbox& sandbox = Sandbox::of(lua);
  sandbox.charge(limits::work_per_request);
  std::vector<engine::Request>& requests = sandbox.result().requests;
  if (std::ssize(requests) == limits::requests)
    sandbox.fail(fmt::format("one call may apply, set and emit {} things", limits::requests));
  requests.push_back(std::move(request));
}

int apply_effect(lua_State* lua) {
  Sandbox& sandbox = Sandbox::of(lua);
  engine::request::Affect affect{effect_at(lua, 2)};
  if (affect.effect->reach() != engine::Reach::place) {
    affect.target = actor_at(lua, 1).id;
  } else if (sandbox.call().self == nullptr) {
    if (!is_entity(lua, 1))
      sandbox.fail("a victory script is nobody's, so it applies effects to entities, who use them on themselves");
    affect.target = entity_at(lua, 1).id;
  }
  affect.aim = is_entity(lua, 1) ? entity_at(lua, 1).at : cell_at(lua, 1);
  const engine::World& world = sandbox.world();
  if (world.has_map() && world.terrain[affect.aim] == engine::Tile::none) sandbox.fail("that place is outside the map");
  submit(lua, std::move(affect));
  return 0;
}

// The owner may be left out, and is then the match. This moves the other arguments to the front.
EntityId take_owner(lua_State* lua) {
  if (lua_type(lua, 1) == LUA_TSTRING) return EntityId::none;
  const EntityId owner = entity_at(lua, 1).id;
  if (variables_of(Sandbox::of(lua).world(), owner) == nullptr) Sandbox::of(lua).fail("an item has no variables");
  lua_remove(lua, 1);
  return owner;
}

// What is stored, with what this call has set so far.
std::map<std::string_view, int> present_variables(lua_State* lua, EntityId owner) {
  Sandbox& sandbox = Sandbox::of(lua);
  std::map<std::string_view, int> values;
  for (const auto& [name, value] : *variables_of(sandbox.world(), owner)) values[name] = std::get<int>(value);
  for (const engine::Request& request : sandbox.result().requests) {
    const Assign* assign = std::get_if<Assign>(&request);
    if (assign != nullptr && assign->owner == owner) values[assign->variable.name] = std::get<int>(assign->variable.value);
  }
  sandbox.charge(4 * (std::ssize(values) + std::ssize(sandbox.result().requests)));
  return values;
}

int get_variable(lua_State* lua) {
  const auto values = present_variables(lua, take_owner(lua));
  const auto found = values.find(text_at(lua, 1, "a variable's name"));
  push(lua, found != values.end() ? found->second : 0);
  return 1;
}

int set_variable(lua_State* lua) {
  const EntityId owner = take_owner(lua);
  std::string name = name_at(lua, 1, "a variable's name");
  const int value = number_at(lua, 2, "a variable's value");
  const auto values = present_variables(lua, owner);
  if (std::ssize(values) >= engine::limits::variables && !values.contains(name)) {
    Sandbox::of(lua).fail(fmt::format("an entity or a match may have {} variables", engine::limits::variables));
  }
  submit(lua, Assign{owner, {std::move(name), value}});
  return 0;
}

engine::Teams audience_at(lua_State* lua, int index) {
  if (lua_type(lua, index) == LUA_TSTRING && text_at(lua, index, "") == "everyone") return engine::everyone;
  if (is_entity(lua, index)) return entity_at(lua, index).seen_by;
  if (!lua_istable(lua, index))
    Sandbox::of(lua).fail(R"(say who hears it: "everyone", {team = …}, or the entity or cell whose watchers do)");
  const bool is_team = lua_getfield(lua, index, "team") != LUA_TNIL;
  const engine::Teams teams =
      is_team ? only(team_at(lua, -1)) : watchers_of(Sandbox::of(lua).world(), cell_at(lua, index));
  lua_pop(lua, 1);
  return teams;
}

engine::Datum::Value value_at(lua_State* lua, int index) {
  if (lua_isboolean(lua, index)) return lua_toboolean(lua, index) != 0;
  if (lua_istable(lua, index)) return id_if_seen(&entity_at(lua, index));
  if (lua_type(lua, index) != LUA_TSTRING) return number_at(lua, index, "an event's number");
  const std::string_view text = text_at(lua, index, "");
  if (!is_utf8(text) || has_control_characters(text))
    Sandbox::of(lua).fail("an event's text must be UTF-8 without control characters");
  Sandbox::of(lua).charge(std::ssize(text));
  return std::string(text);
}

int emit_event(lua_State* lua) {
  const engine::Teams audience = audience_at(lua, 1);
  engine::event::Custom event{name_at(lua, 2, "an event's name")};
  if (!lua_isnoneornil(lua, 3)) {
    luaL_checktype(lua, 3, LUA_TTABLE);
    const std::vector<Key> keys = sorted_keys(lua, 3);
    if (std::ssize(keys) > limits::event_fields)
      Sandbox::of(lua).fail(fmt::format("an event may have {} fields", limits::event_fields));
    for (const Key& key : keys) {
      std::visit([&](auto value) { push(lua, value); }, key);
      std::string field = name_at(lua, -1, "a field's name");
      lua_gettable(lua, 3);
      event.data.push_back({std::move(field), value_at(lua, lua_gettop(lua))});
      lua_pop(lua, 1);
    }
  }
  submit(lua, engine::AddressedEvent{std::move(event), audience});
  return 0;
}

}  // namespace

void add_requests(lua_State* lua) {
  set(lua, "apply", apply_effect);
  set(lua, "get", get_variable);
  set(lua, "set", set_variable);
  set(lua, "emit", emit_event);
}

}  // namespace fray::script
