#pragma once

#include "fray/engine/world/world.hpp"
#include "fray/script/detail/lua.hpp"

// Items as Lua's values. The sandbox remembers which item each table stands for, so no script can pass on a serial.
namespace fray::script {

// Also for a skill, a status or an object, which has only its kind and tags. Nil if it refers to nothing.
void push_reference(lua_State* lua, const engine::Reference& reference);

// Null unless that is a table that `push_reference` or `fray.zone` made.
const engine::Reference* reference_at(lua_State* lua, int index);
// Null for what is no single item, such as a stack, and for one that has gone.
const engine::Item* instance_of(const engine::World& world, const engine::Reference& reference);

// Null for the bag.
const engine::Zone* zone_at(lua_State* lua, int index);
// One that some definition has.
std::string tag_at(lua_State* lua, int index);

}  // namespace fray::script
