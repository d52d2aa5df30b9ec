#pragma once

#include "fray/engine/world.hpp"

namespace fray::engine {

struct Target {
  EntityId id = EntityId::none;
  bool critical = false;
};

// One run of a list of effects. Its user is `source.by`.
struct Use {
  Source source;
  Cell origin;
  Cell aim;
  std::vector<Target> targets;
  int percent = 100;
  Hp dealt = 0;
};

inline Use on_self(const Entity& entity, Cause cause, const Definition* what = nullptr) {
  return {{cause, entity.id, what}, entity.at, entity.at, {{entity.id}}};
}

// Each effect reaches all its recipients, in id order, before the next effect begins.
void apply_effects(World& world, const Effects& effects, const Use& use);

// What they would be worth to the user's side, counting only those whom it can see.
std::int64_t worth_of(const World& world, const Effects& effects, const Use& use, bool in_combat);

}  // namespace fray::engine
