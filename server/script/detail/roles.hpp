#pragma once

#include "fray/engine/model/script.hpp"
#include "fray/script/detail/lua.hpp"

namespace fray::script {

// What each kind of script is given, and what it gives back.

// Returns how many.
int push_arguments(lua_State* lua, const engine::ScriptCall& call);
// From the top of the stack.
void read_answer(lua_State* lua, const engine::ScriptCall& call, engine::ScriptResult& result);

// An action as on the wire, but with entities for ids and a skill's name for a slot.
engine::Action action_at(lua_State* lua, int index, const engine::Entity& actor,
                         std::span<const std::string_view> further_fields = {});

}  // namespace fray::script
