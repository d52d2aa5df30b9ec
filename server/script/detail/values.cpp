#include "fray/script/detail/values.hpp"

#include <fmt/format.h>

#include "fray/script/detail/sight.hpp"
#include "fray/script/detail/tables.hpp"
#include "fray/support/characters.hpp"
#include "fray/support/text.hpp"

namespace fray::script {
namespace {

struct KindOf {
  std::pair<std::string_view, std::string_view> operator()(const engine::Actor& actor) const {
    return {"actor", actor.kind->name};
  }
  std::pair<std::string_view, std::string_view> operator()(const engine::Object& object) const {
    return {"object", object.kind->name};
  }
  std::pair<std::string_view, std::string_view> operator()(const engine::Pickup& pickup) const {
    return {"item", pickup.item->name};
  }
};

}  // namespace

void push(lua_State* lua, const engine::Entity* entity) {
  if (if_shown(lua, entity) == nullptr) return lua_pushnil(lua);
  Sandbox& sandbox = Sandbox::of(lua);
  sandbox.charge(limits::work_per_entity);
  notice(lua, *entity);
  const auto [type, kind] = std::visit(KindOf{}, entity->body);
  lua_createtable(lua, 0, 10);
  set(lua, "id", number_of(entity->id));
  set(lua, "type", type);
  set(lua, "kind", kind);
  if (entity->team != engine::no_team) set(lua, "team", sandbox.world().scenario().teams[number_of(entity->team)]);
  if (entity->seat) set(lua, "seat", number_of(*entity->seat));
  set(lua, "x", entity->at.x);
  set(lua, "y", entity->at.y);
  if (!entity->is_actor()) return;
  set(lua, "hp", entity->actor().ledger.hp());
  set(lua, "max_hp", entity->actor().ledger.max_hp());
  set(lua, "alive", entity->alive());
  if (sandbox.is_wider()) set(lua, "reserve", entity->in_reserve());
}

void push(lua_State* lua, engine::Cell cell) {
  lua_createtable(lua, 0, 2);
  set(lua, "x", cell.x);
  set(lua, "y", cell.y);
}

void read_on_demand(lua_State* lua, const char* kind, lua_CFunction read) {
  if (luaL_newmetatable(lua, kind) != 0) set(lua, "__index", read);
  lua_setmetatable(lua, -2);
}

bool asks_for(lua_State* lua, std::string_view field) {
  return lua_type(lua, 2) == LUA_TSTRING && text_at(lua, 2, "") == field;
}

void fail_expecting(lua_State* lua, int index, std::string_view what, std::string_view kind) {
  Sandbox::of(lua).fail(fmt::format("{} must be {}, not {}", what, kind, luaL_typename(lua, index)));
}

int number_at(lua_State* lua, int index, std::string_view what, int least, int most) {
  if (lua_type(lua, index) != LUA_TNUMBER) fail_expecting(lua, index, what, "a whole number");
  if (lua_isinteger(lua, index) == 0)
    Sandbox::of(lua).fail(fmt::format("{} must be a whole number; / and ^ give floats, so divide with //", what));
  const lua_Integer number = lua_tointeger(lua, index);
  if (number < least || number > most)
    Sandbox::of(lua).fail(fmt::format("{} must be from {} to {}, not {}", what, least, most, number));
  return static_cast<int>(number);
}

std::string_view text_at(lua_State* lua, int index, std::string_view what) {
  if (lua_type(lua, index) != LUA_TSTRING) fail_expecting(lua, index, what, "a string");
  std::size_t size = 0;
  const char* text = lua_tolstring(lua, index, &size);
  return {text, size};
}

std::string_view plain_text_at(lua_State* lua, int index, std::string_view what) {
  const std::string_view text = text_at(lua, index, what);
  if (!is_utf8(text) || has_control_characters(text))
    Sandbox::of(lua).fail(fmt::format("{} must be UTF-8 without control characters", what));
  Sandbox::of(lua).charge(std::ssize(text));
  return text;
}

std::string name_at(lua_State* lua, int index, std::string_view what) {
  const std::string_view name = text_at(lua, index, what);
  const bool counts_characters = Sandbox::of(lua).ruleset().reads_text_as_typed;
  const std::size_t size = counts_characters ? count_characters(name) : name.size();
  if (size == 0 || size > limits::name_characters || !is_utf8(name) || has_control_characters(name)) {
    Sandbox::of(lua).fail(fmt::format("{} must be 1 to {} {} of plain text", what, limits::name_characters,
                                      counts_characters ? "characters" : "bytes"));
  }
  return std::string(name);
}

engine::Cell cell_at(lua_State* lua, int index) {
  constexpr int furthest = 10'000'000;
  if (!lua_istable(lua, index)) fail_expecting(lua, index, "a place", "an entity or {x = …, y = …}");
  index = lua_absindex(lua, index);
  lua_getfield(lua, index, "x");
  const int x = number_at(lua, -1, "x", -furthest, furthest);
  lua_getfield(lua, index, "y");
  const int y = number_at(lua, -1, "y", -furthest, furthest);
  lua_pop(lua, 2);
  return {x, y};
}

bool is_entity(lua_State* lua, int index) {
  if (!lua_istable(lua, index)) return lua_isinteger(lua, index) != 0;
  const bool has_id = lua_getfield(lua, index, "id") != LUA_TNIL;
  lua_pop(lua, 1);
  return has_id;
}

const engine::Entity& entity_at(lua_State* lua, int index) {
  if (!is_entity(lua, index)) fail_expecting(lua, index, "that", "an entity or its id");
  lua_istable(lua, index) ? void(lua_getfield(lua, index, "id")) : lua_pushvalue(lua, index);
  const int id = number_at(lua, -1, "an id");
  lua_pop(lua, 1);
  const engine::Entity* entity = if_shown(lua, Sandbox::of(lua).world().find(engine::EntityId{id}));
  if (entity == nullptr) Sandbox::of(lua).fail(fmt::format("there is no entity {}", id));
  notice(lua, *entity);
  return *entity;
}

const engine::Entity& actor_at(lua_State* lua, int index) {
  const engine::Entity& entity = entity_at(lua, index);
  if (!entity.is_actor()) Sandbox::of(lua).fail(fmt::format("entity {} is no actor", number_of(entity.id)));
  return entity;
}

std::size_t choice_at(lua_State* lua, int index, std::string_view what, std::span<const std::string_view> names) {
  const std::string_view name = text_at(lua, index, what);
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) Sandbox::of(lua).fail(unknown_name(what, name, names));
  return found - names.begin();
}

engine::Team team_at(lua_State* lua, int index) {
  const std::vector<std::string>& teams = Sandbox::of(lua).world().scenario().teams;
  return static_cast<engine::Team>(
      choice_at(lua, index, "team", std::vector<std::string_view>(teams.begin(), teams.end())));
}

void check_fields(lua_State* lua, int table, std::span<const std::string_view> known) {
  for (const Key& key : sorted_keys(lua, table)) {
    const auto* name = std::get_if<std::string_view>(&key);
    if (name == nullptr) Sandbox::of(lua).fail("this table takes named fields, not a list");
    if (std::ranges::find(known, *name) == known.end()) Sandbox::of(lua).fail(unknown_name("field", *name, known));
  }
}

}  // namespace fray::script
