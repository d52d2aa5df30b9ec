#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include "fray/engine/battle.hpp"

namespace fray::replay {

// The state as JSON, with nothing hidden. It has the sealed choices too, which not even a spectator who sees all gets.
std::string authors_state(const engine::Battle& battle, bool seeded);

// The latest step's events, as a recording has them.
nlohmann::json latest_events_of(const engine::Battle& battle);

}  // namespace fray::replay
