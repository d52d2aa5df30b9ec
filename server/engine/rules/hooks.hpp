#pragma once

#include "fray/engine/world/world.hpp"

namespace fray::engine {

// The effects that a pack ties to an entity's life cycle.

// Empty for an item.
const Hooks& hooks_of(const Entity& entity);
void run_hook(World& world, const Entity& entity, Effects Hooks::* hook);

}  // namespace fray::engine
