#include <fmt/format.h>

#include "fray/script/detail/api.hpp"
#include "fray/script/detail/values.hpp"
#include "fray/support/text.hpp"

// A pack's tables. No decimal crosses into Lua: a script asks for numbers times a scale that makes them whole.
namespace fray::script {
namespace {

constexpr int million = 1'000'000;

const engine::Table& table_at(lua_State* lua) {
  return definition_at(lua, 1, "table", Sandbox::of(lua).world().pack().tables);
}

std::string key_at(lua_State* lua, int index, std::string_view what) {
  if (lua_type(lua, index) == LUA_TNUMBER) return std::to_string(number_at(lua, index, what));
  return std::string(text_at(lua, index, what));
}

int scale_at(lua_State* lua, int index) {
  const int scale = lua_isnoneornil(lua, index) ? 1 : number_at(lua, index, "the scale", 1, million);
  if (million % scale != 0) Sandbox::of(lua).fail("the scale must divide 1000000, as 100 and 1000 do");
  return scale;
}

void push_cell(lua_State* lua, const engine::TableCell& cell, int scale) {
  if (!cell.millionths) return push(lua, cell.text);
  const int unit = million / scale;
  if (*cell.millionths % unit != 0) {
    int enough = 1;
    while (*cell.millionths % (million / enough) != 0) enough *= 10;
    Sandbox::of(lua).fail(
        fmt::format("the cell {} times {} is no whole number; give a scale of {} as the last argument",
                    quote(cell.text), scale, enough));
  }
  push(lua, *cell.millionths / unit);
}

int look_up(lua_State* lua) {
  const engine::Table& table = table_at(lua);
  const std::string row = key_at(lua, 2, "the row");
  const engine::TableCell* found = table.find(row, key_at(lua, 3, "the column"));
  push_cell(lua, found != nullptr ? *found : table.otherwise, scale_at(lua, 4));
  return 1;
}

int list_column(lua_State* lua) {
  const engine::Table& table = table_at(lua);
  push(lua, key_at(lua, 2, "the column"));
  lua_replace(lua, 2);
  const std::size_t place = definition_at(lua, 2, "column", table.column_places);
  const int scale = scale_at(lua, 3);
  Sandbox::of(lua).charge(std::ssize(table.rows));
  push_list(lua, table.rows, [&](const std::vector<engine::TableCell>& row) {
    push_cell(lua, row[place].text.empty() ? table.otherwise : row[place], scale);
  });
  return 1;
}

int name_rows(lua_State* lua) {
  const engine::Table& table = table_at(lua);
  Sandbox::of(lua).charge(std::ssize(table.rows));
  push_list(lua, table.rows, [&](const std::vector<engine::TableCell>& row) { push(lua, row.front().text); });
  return 1;
}

int name_columns(lua_State* lua) {
  const engine::Table& table = table_at(lua);
  Sandbox::of(lua).charge(std::ssize(table.columns));
  push_list(lua, table.columns, [&](const std::string& name) { push(lua, name); });
  return 1;
}

}  // namespace

void add_look_ups(lua_State* lua) {
  set(lua, "look_up", look_up);
  set(lua, "column", list_column);
  set(lua, "rows", name_rows);
  set(lua, "columns", name_columns);
}

}  // namespace fray::script
