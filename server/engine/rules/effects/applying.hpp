#pragma once

#include "fray/engine/world/world.hpp"

namespace fray::engine {

inline Use on_self(const Entity& entity, Cause cause, const Definition* what = nullptr) {
  return {{cause, entity.id, what}, entity.at, entity.at, {{entity.id}}};
}

// Each effect reaches all its recipients, in id order, before the next effect begins.
void apply_effects(World& world, const Effects& effects, const Use& use);

// A cast that reaches what its seat cannot see can no longer be cancelled.
void note_touch(World& world, const Entity& target);

// What they would be worth to the user's side, counting only those whom it can see.
std::int64_t worth_of(const World& world, Effort& effort, const Effects& effects, const Use& use, bool in_combat);

}  // namespace fray::engine
