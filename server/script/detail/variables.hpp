#pragma once

#include "fray/engine/model/occasion.hpp"
#include "fray/engine/model/variable.hpp"
#include "fray/script/detail/lua.hpp"

// The values of variables, on their way to and from Lua.
namespace fray::script {

void push_value(lua_State* lua, const engine::VariableValue& value);
// Those that the item has a value for, by name.
void push_variables(lua_State* lua, const engine::Reference& item);

engine::Scalar scalar_at(lua_State* lua, int index, std::string_view what);
std::vector<engine::Scalar> list_at(lua_State* lua, int index, std::string_view what);
// Of the type that the variable is declared with.
engine::VariableValue value_at(lua_State* lua, int index, const engine::VariableKind& kind);

}  // namespace fray::script
