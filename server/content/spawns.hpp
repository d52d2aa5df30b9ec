#pragma once

#include "fray/content/node.hpp"

namespace fray::content {

// Reads a spawn's fields over those that `spawn` has, which for a new one are the defaults. It adds to the scenario's
// teams, whose floors must have been read.
void read_spawn(Fields& fields, const engine::Pack& pack, engine::Scenario& scenario, engine::Spawn& spawn);

}  // namespace fray::content
