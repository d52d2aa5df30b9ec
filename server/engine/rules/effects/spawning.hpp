#pragma once

#include "fray/engine/model/effect.hpp"

namespace fray::engine::effects {

// Out of combat, a `fire` is worth nothing wherever it is aimed, and weighing it takes no effort.
bool is_a_shot(const Effect& effect);

}  // namespace fray::engine::effects
