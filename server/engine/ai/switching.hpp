#pragma once

#include "fray/engine/ai/tactics.hpp"

// Whom a bot brings in from its reserve. It goes by how hard each would strike.
namespace fray::engine::ai {

// The best of those options of its first prompt, which is for one of the reserve.
int best_replacement(const World& world, Effort& effort, const Entity& self, std::span<const int> options);

// A skill that brings in one who would do far better than that `worth`. It is taken only half of the time, so that a
// rival cannot count on it.
std::optional<Action> worthwhile_switch(const World& world, Effort& effort, const Entity& self, std::int64_t worth,
                                        Roller& roller);

}  // namespace fray::engine::ai
