#pragma once

#include "fray/engine/model/hit.hpp"
#include "fray/engine/world/world.hpp"

namespace fray::engine {

// Its attack, or that of the first of its items in force that has one, when it is no critical hit.
Hit blow_of(const World& world, const Entity& striker, Cause cause = Cause::attack);

// The blow, and the defender's counter.
void melee(World& world, Entity& attacker, Entity& defender);

}  // namespace fray::engine
