#pragma once

#include <string>

#include "fray/content/node.hpp"
#include "fray/engine/world/world.hpp"

namespace fray::replay {

// Checks the names of an action's item and zones. If it gives no `zone`, this finds the one that is meant, or reports
// that there are several. Empty for the bag, and if there is nothing to add.
std::string find_zone_meant(const content::Node& action, const engine::Actor& actor, const engine::Pack& pack);

}  // namespace fray::replay
