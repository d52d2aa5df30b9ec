#pragma once

#include "fray/engine/world/world.hpp"
#include "fray/script/detail/lua.hpp"

// What the team that a call is for may know. A cast that has read more can no longer be cancelled, and a refusal that
// rests on more is not given beforehand. A condition is not shown the unseen at all.
namespace fray::script {

// Null if there is none, or if this is a condition and its team does not see it.
const engine::Entity* if_shown(lua_State* lua, const engine::Entity* entity);
// As a condition's team remembers it; for any other script, as it is.
engine::Tile tile_shown(lua_State* lua, engine::Cell cell);

void notice(lua_State* lua, const engine::Entity& entity);
// For what only fog hides.
void notice(lua_State* lua, engine::Teams seen_by);
// For what is hidden without fog too.
void notice_secret(lua_State* lua, engine::Teams known_to);

// A number of the entity's, as a formula reads and notices it.
int read_property(lua_State* lua, const engine::Entity& entity, engine::Property property,
                  const engine::Definition* what, std::string_view tag = {});

}  // namespace fray::script
