#pragma once

#include "fray/engine/world/world.hpp"
#include "fray/script/detail/sandbox.hpp"

namespace fray::script {

// The boundary between Lua's values and the engine's. A reader raises a Lua error that says what was expected.

inline void push(lua_State* lua, std::string_view text) { lua_pushlstring(lua, text.data(), text.size()); }
inline void push(lua_State* lua, lua_CFunction function) { lua_pushcfunction(lua, function); }

template <std::integral Number>
void push(lua_State* lua, Number number) {
  std::same_as<Number, bool> ? lua_pushboolean(lua, static_cast<int>(number)) : lua_pushinteger(lua, number);
}

// A table of how it stands now; nil for null, and for one that this script is not shown.
void push(lua_State* lua, const engine::Entity* entity);
void push(lua_State* lua, engine::Cell cell);

// On the table at the top.
void set(lua_State* lua, const char* field, const auto& value) {
  push(lua, value);
  lua_setfield(lua, -2, field);
}

void push_list(lua_State* lua, const auto& items, auto&& push_item) {
  lua_createtable(lua, static_cast<int>(std::size(items)), 0);
  for (lua_Integer index = 0; const auto& item : items) {
    push_item(item);
    lua_seti(lua, -2, ++index);
  }
}

// The table at the top gets its missing fields from `read`, so a script notices only the secrets that it looks at.
void read_on_demand(lua_State* lua, const char* kind, lua_CFunction read);
// For such a function.
bool asks_for(lua_State* lua, std::string_view field);

[[noreturn]] void fail_expecting(lua_State* lua, int index, std::string_view what, std::string_view kind);
int number_at(lua_State* lua, int index, std::string_view what, int least = -engine::limits::hp,
              int most = engine::limits::hp);
// It lasts as long as the state.
std::string_view text_at(lua_State* lua, int index, std::string_view what);
// Fit to show. It is charged for by its size.
std::string_view plain_text_at(lua_State* lua, int index, std::string_view what);
// Short, and fit to show.
std::string name_at(lua_State* lua, int index, std::string_view what);
// Any table with `x` and `y`.
engine::Cell cell_at(lua_State* lua, int index);
// An entity's table, or its id.
bool is_entity(lua_State* lua, int index);
const engine::Entity& entity_at(lua_State* lua, int index);
const engine::Entity& actor_at(lua_State* lua, int index);

std::size_t choice_at(lua_State* lua, int index, std::string_view what, std::span<const std::string_view> names);
engine::Team team_at(lua_State* lua, int index);

template <class Kind>
const Kind& definition_at(lua_State* lua, int index, std::string_view what, const engine::Catalog<Kind>& catalog) {
  if (const Kind* found = engine::find_named(catalog, text_at(lua, index, what))) return *found;
  std::vector<std::string_view> names;
  for (const auto& entry : catalog) names.emplace_back(entry.first);
  return std::next(catalog.begin(), choice_at(lua, index, what, names))->second;
}

// Raises an error for a field of the table that is not among these.
void check_fields(lua_State* lua, int table, std::span<const std::string_view> known);

}  // namespace fray::script
