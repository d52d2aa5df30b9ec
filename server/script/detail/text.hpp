#pragma once

#include "fray/script/detail/lua.hpp"

namespace fray::script {

// In place of Lua's `tostring`, `print` and `string.format`, which would show addresses.
int to_text(lua_State* lua);
int print_line(lua_State* lua);
int format_text(lua_State* lua);

}  // namespace fray::script
