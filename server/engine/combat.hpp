#pragma once

#include "fray/engine/world.hpp"

namespace fray::engine {

// A bump attack: the blow, the defender's counter, and the step into a cell that it empties. It closes the turn.
void melee(World& world, Entity& attacker, Entity& defender);

}  // namespace fray::engine
