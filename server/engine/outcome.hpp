#pragma once

#include "fray/engine/world.hpp"

namespace fray::engine {

// The outcome that the scenario's victory rule gives as things stand.
std::optional<Outcome> decided_outcome(const World& world);

void finish_battle(World& world, Outcome outcome);

}  // namespace fray::engine
