#pragma once

#include <optional>

#include "fray/engine/world/world.hpp"

// What a bot would have one of its seat's actors do, in true ids.
namespace fray::engine::ai {

// Empty if it has no prompt, or wants none of the options.
std::optional<Action> answer_prompt(const World& world, Effort& effort, const Entity& self, Roller& roller);
// In its turn.
Action choose_action(const World& world, Effort& effort, const Entity& self, Roller& roller);
// In real time.
Action choose_hold(const World& world, Effort& effort, const Entity& self, Roller& roller);

}  // namespace fray::engine::ai
