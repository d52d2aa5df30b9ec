#pragma once

#include "fray/engine/world/world.hpp"

namespace fray::engine {

// Ends a step with one `Changed` for each actor that was noted in it, however often.
void tell_changes(World& world);

}  // namespace fray::engine
