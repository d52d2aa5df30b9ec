#pragma once

#include <utility>

#include "fray/engine/dice.hpp"
#include "fray/engine/input.hpp"

namespace fray::engine {

struct Entity;
struct World;

// Chooses an action. If the rules refuse it, the actor waits.
using Ai = Action (*)(const World& world, const Entity& self, Roller roller);

namespace ai {

Action idle(const World& world, const Entity& self, Roller roller);
Action wander(const World& world, const Entity& self, Roller roller);
Action guard(const World& world, const Entity& self, Roller roller);
Action chase(const World& world, const Entity& self, Roller roller);

}  // namespace ai

// By the names that packs use.
inline constexpr auto known_ais = std::to_array<std::pair<std::string_view, Ai>>({
    {"idle", ai::idle},
    {"wander", ai::wander},
    {"guard", ai::guard},
    {"chase", ai::chase},
});

}  // namespace fray::engine
