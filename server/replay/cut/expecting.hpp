#pragma once

#include <nlohmann/json_fwd.hpp>

#include "fray/replay/names.hpp"

namespace fray::replay {

// What a step of a test expects of these events: only what the seats' actors did, and what was done to them. So it
// holds whatever the monsters do among themselves.
nlohmann::ordered_json expectations_of(const engine::World& before, const engine::World& after,
                                       const nlohmann::json& events, const Names& names);

}  // namespace fray::replay
