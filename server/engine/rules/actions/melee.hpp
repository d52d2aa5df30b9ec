#pragma once

#include "fray/engine/model/hit.hpp"
#include "fray/engine/world/world.hpp"

namespace fray::engine {

// An actor's own attack, when it is no critical hit.
inline Hit blow_of(const Entity& striker, Cause cause = Cause::attack) {
  const ActorKind& kind = *striker.actor().kind;
  return {.amount = &kind.attack, .type = kind.attack_type, .source = {cause, striker.id}};
}

// The blow, and the defender's counter.
void melee(World& world, Entity& attacker, Entity& defender);

}  // namespace fray::engine
