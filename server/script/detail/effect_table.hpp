#pragma once

#include "fray/engine/model/script.hpp"
#include "fray/script/detail/lua.hpp"

namespace fray::script {

// An effect written as a Lua table, with the fields that it has in a pack. Its amounts are whole numbers. The request
// has yet to be aimed.
engine::request::Affect effect_at(lua_State* lua, int index);

}  // namespace fray::script
