#pragma once

#include "fray/engine/world/world.hpp"

// An aura keeps a status on those whom it reaches. Whatever could change who they are calls one of these.
namespace fray::engine {

// Gives an actor the statuses of the auras that now reach it, and takes the others away.
void update_auras_on(World& world, EntityId id);
// The same for the others whom an actor's auras reach, or may have reached until now.
void update_auras_of(World& world, const Entity& holder);
// Both, for one who has come or gone, or whose items in force have changed.
void update_auras(World& world, const Entity& entity);
void update_auras_after_move(World& world, const Entity& mover);

// In what a team knows, an actor may have an aura's status whose holder or item is hidden.
bool bears_an_unknown_aura(const World& world, const Entity& bearer);

// For an actor that is joining, or being restored.
void index_auras(World& world, const Entity& entity);

}  // namespace fray::engine
