#pragma once

#include "fray/script/detail/sandbox.hpp"

namespace fray::script {

// What a pack's own bot chooses from: its seat's legal actions, in the form in which it answers.
void push_legal(lua_State* lua, const engine::ScriptCall& call);
// The action at that index, for any of the seat's actors.
engine::Action choice_of_bot_at(lua_State* lua, int index, const engine::ScriptCall& call);

}  // namespace fray::script
