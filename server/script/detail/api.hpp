#pragma once

#include "fray/script/detail/sandbox.hpp"

namespace fray::script {

// The table `fray`. docs/scripting.md describes it, and docs/lua/fray.lua annotates it.
// Each adds its functions to the table at the top.
void add_queries(lua_State* lua);
void add_requests(lua_State* lua);
void add_variables(lua_State* lua);
void add_items(lua_State* lua);
void add_look_ups(lua_State* lua);
void add_previews(lua_State* lua);

inline void push_api(lua_State* lua) {
  lua_createtable(lua, 0, 32);
  add_queries(lua);
  add_requests(lua);
  add_variables(lua);
  if (!Sandbox::of(lua).is_wider()) return;
  add_items(lua);
  add_look_ups(lua);
  add_previews(lua);
}

}  // namespace fray::script
