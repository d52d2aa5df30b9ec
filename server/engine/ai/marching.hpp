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

// The few cells in its reach that are worth a closer look: the best for each thing that it could do, at most `count`
// of them, and safe ones.
std::vector<Cell> promising_places(const World& world, Effort& effort, const Entity& self, std::size_t count);

// What its attack would do, misses included.
std::int64_t likely_damage(const World& world, const Entity& striker, const Entity& target);

}  // namespace fray::engine::ai
