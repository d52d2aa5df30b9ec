#pragma once

#include <string>

#include "fray/engine/battle.hpp"

namespace fray::replay {

// The state as JSON, with nothing hidden. It has the sealed choices too, which not even a spectator who sees all gets.
std::string authors_state(const engine::Battle& battle, bool seeded);

}  // namespace fray::replay
