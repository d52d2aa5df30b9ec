#pragma once

#include <vector>

#include "fray/engine/world/world.hpp"

namespace fray::engine {

// The action, aimed in each way that its actor could mean, nearest first. Not all of them are legal.
std::vector<Action> aims_of(const World& world, const Entity& actor, Action action);

// The cells that a legal action covers, in reading order.
std::vector<Run> cells_covered(const World& world, const Entity& actor, const Action& action);

}  // namespace fray::engine
