#pragma once

#include "fray/engine/model/effect.hpp"
#include "fray/script/detail/lua.hpp"

namespace fray::script {

// An effect written as a Lua table, with the fields that it has in a pack. Its amounts are whole numbers.
std::shared_ptr<const engine::Effect> effect_at(lua_State* lua, int index);

}  // namespace fray::script
