#include "fray/script/detail/tables.hpp"

#include <numeric>

#include "fray/script/detail/sandbox.hpp"
#include "fray/script/detail/values.hpp"

namespace fray::script {
namespace {

constexpr int work_per_key = 16;
constexpr int work_per_comparison = 8;

// A sparse table can claim any length, so the charge comes first.
int charged_length(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  const auto length = static_cast<std::int64_t>(std::min<lua_Unsigned>(lua_rawlen(lua, 1), engine::limits::endless));
  Sandbox::of(lua).charge(length);
  return static_cast<int>(length);
}

void move_item(lua_State* lua, lua_Integer from, lua_Integer to) {
  lua_geti(lua, 1, from);
  lua_seti(lua, 1, to);
}

int insert_item(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  if (lua_gettop(lua) == 2) {
    lua_seti(lua, 1, static_cast<lua_Integer>(lua_rawlen(lua, 1) + 1));
    return 0;
  }
  const int length = charged_length(lua);
  const int place = number_at(lua, 2, "the position", 1, length + 1);
  for (int index = length; index >= place; --index) move_item(lua, index, index + 1);
  lua_settop(lua, 3);
  lua_seti(lua, 1, place);
  return 0;
}

int remove_item(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  const bool is_last = lua_isnoneornil(lua, 2);
  const lua_Integer length = is_last ? static_cast<lua_Integer>(lua_rawlen(lua, 1)) : charged_length(lua);
  if (length == 0) return 0;
  const lua_Integer place = is_last ? length : number_at(lua, 2, "the position", 1, static_cast<int>(length));
  lua_geti(lua, 1, place);
  for (lua_Integer index = place; index < length; ++index) move_item(lua, index + 1, index);
  lua_pushnil(lua);
  lua_seti(lua, 1, length);
  return 1;
}

int concatenate(lua_State* lua) {
  const int length = charged_length(lua);
  const std::string_view separator = lua_isnoneornil(lua, 2) ? "" : text_at(lua, 2, "the separator");
  std::string text;
  for (int index = 1; index <= length && text.size() <= 2 * limits::string_bytes; ++index) {
    if (lua_geti(lua, 1, index) == LUA_TNUMBER) lua_tostring(lua, -1);
    if (index > 1) text += separator;
    text += text_at(lua, -1, "each item");
    lua_pop(lua, 1);
  }
  push(lua, text);
  return 1;
}

int unpack_items(lua_State* lua) {
  const int length = charged_length(lua);
  if (length > limits::values_at_once) Sandbox::of(lua).fail("that list is too long to unpack");
  luaL_checkstack(lua, length, nullptr);
  for (int index = 1; index <= length; ++index) lua_geti(lua, 1, index);
  return length;
}

// The list's items are copied to the table at 3.
bool comes_before(lua_State* lua, int first, int second) {
  Sandbox::of(lua).charge(work_per_comparison);
  lua_pushvalue(lua, 2);
  lua_geti(lua, 3, first);
  lua_geti(lua, 3, second);
  if (!lua_isnil(lua, 2)) lua_call(lua, 2, 1);
  const bool is_before = (lua_isnil(lua, 2) ? lua_compare(lua, -2, -1, LUA_OPLT) : lua_toboolean(lua, -1)) != 0;
  lua_settop(lua, 3);
  return is_before;
}

// A merge sort of our own: standard libraries differ in the comparisons they make, and those are counted.
int sort_items(lua_State* lua) {
  const int length = charged_length(lua);
  lua_settop(lua, 2);
  lua_createtable(lua, length, 0);
  for (int index = 1; index <= length; ++index) {
    lua_geti(lua, 1, index);
    lua_seti(lua, 3, index);
  }
  std::vector<int> order(length);
  std::iota(order.begin(), order.end(), 1);
  std::vector<int> merged(length);
  for (int width = 1; width < length; width *= 2, order.swap(merged)) {
    for (int start = 0; start < length; start += 2 * width) {
      const int middle = std::min(start + width, length);
      const int end = std::min(middle + width, length);
      for (int out = start, left = start, right = middle; out < end; ++out) {
        const bool takes_right = left == middle || (right < end && comes_before(lua, order[right], order[left]));
        merged[out] = order[takes_right ? right++ : left++];
      }
    }
  }
  for (int index = 0; index < length; ++index) {
    lua_geti(lua, 3, order[index]);
    lua_seti(lua, 1, index + 1);
  }
  return 0;
}

// Its upvalues are the table, its keys, and how many of those have been given.
int next_pair(lua_State* lua) {
  for (lua_Integer index = lua_tointeger(lua, lua_upvalueindex(3)) + 1;
       lua_geti(lua, lua_upvalueindex(2), index) != LUA_TNIL; ++index) {
    lua_pushinteger(lua, index);
    lua_replace(lua, lua_upvalueindex(3));
    lua_pushvalue(lua, -1);
    if (lua_gettable(lua, lua_upvalueindex(1)) != LUA_TNIL) return 2;
    lua_pop(lua, 2);
  }
  return 0;
}

}  // namespace

std::vector<Key> sorted_keys(lua_State* lua, int table) {
  table = lua_absindex(lua, table);
  std::vector<Key> keys;
  bool has_other_key = false;
  std::int64_t count = 0;
  for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1), ++count) {
    if (lua_isinteger(lua, -2) != 0) {
      keys.emplace_back(lua_tointeger(lua, -2));
    } else if (lua_type(lua, -2) == LUA_TSTRING) {
      keys.emplace_back(text_at(lua, -2, "a key"));
    } else {
      has_other_key = true;
    }
  }
  // Only now, so that not even a failure's cost depends on the order of the keys.
  Sandbox::of(lua).charge(count * work_per_key);
  if (has_other_key)
    Sandbox::of(lua).fail("only whole numbers and strings have an order, so only they can be keys here");
  std::ranges::sort(keys);
  return keys;
}

int ordered_pairs(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  const std::vector<Key> keys = sorted_keys(lua, 1);
  lua_settop(lua, 1);
  push_list(lua, keys, [&](const Key& key) { std::visit([&](auto value) { push(lua, value); }, key); });
  lua_pushinteger(lua, 0);
  lua_pushcclosure(lua, next_pair, 3);
  return 1;
}

void push_table_library(lua_State* lua) {
  lua_createtable(lua, 0, 8);
  set(lua, "concat", concatenate);
  set(lua, "insert", insert_item);
  set(lua, "remove", remove_item);
  set(lua, "sort", sort_items);
  set(lua, "unpack", unpack_items);
}

}  // namespace fray::script
