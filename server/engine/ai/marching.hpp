#pragma once

#include <functional>

#include "fray/engine/ai/tactics.hpp"

namespace fray::engine::ai {

// What an AI would do if it stood there and took steps.
using Decide = std::function<Action(const Entity&)>;

// For an actor that marches. If it `seeks_a_fight`, it goes to the best place to act from. With none in reach, it goes
// as far as its steps would have taken it.
Action act_as_marcher(const World& world, Effort& effort, const Entity& self, Roller& roller, bool seeks_a_fight,
                      const Decide& decide);

}  // namespace fray::engine::ai
