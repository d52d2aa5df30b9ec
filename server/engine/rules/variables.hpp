#pragma once

#include "fray/engine/world/world.hpp"

namespace fray::engine {

// Those of an entity, of the item of that serial among an actor's, or with no id the match's. Null if there is no such
// item, and for one on the ground.
const Variables* variables_of(const World& world, EntityId owner, int serial = 0);

// Sets one, and tells those who may see it. A holder that has all the variables that it may gets no new one.
void assign(World& world, EntityId owner, int serial, Variable variable);

}  // namespace fray::engine
