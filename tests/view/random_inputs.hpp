#pragma once

#include <random>

#include "fray/engine/battle.hpp"

namespace fray::view {

// Anything that a player, a host or a backend might send next. About a third of it is refused.
engine::Input random_input(const engine::Battle& battle, std::mt19937& random);

}  // namespace fray::view
