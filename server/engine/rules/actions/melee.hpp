#pragma once

#include "fray/engine/model/hit.hpp"
#include "fray/engine/world/world.hpp"

namespace fray::engine {

// Its own, or that of the first of its items in force that has one.
const Attack& attack_of(const Actor& actor);
// Whether that reaches so far, and no less far.
Verdict check_attack_range(const World& world, const Entity& striker, const Entity& target);
// Whether it would strike back, if it survived.
bool would_counter(const World& world, const Entity& defender, const Entity& attacker);
// In percent, if all dice roll their average.
int chance_to_hit(const World& world, const Entity& striker, const Entity& target);

// That attack, when it is no critical hit.
Hit blow_of(const World& world, const Entity& striker, Cause cause = Cause::attack);

// The blow, and the defender's counter.
void melee(World& world, Entity& attacker, Entity& defender);

}  // namespace fray::engine
