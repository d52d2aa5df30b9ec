#pragma once

#include "fray/engine/turns/history.hpp"

namespace fray::engine {

// Plays what everyone has chosen for a simultaneous round, and closes it. Monsters choose first, from the state that
// the seats chose from.
void resolve_round(World& world, History& history);

}  // namespace fray::engine
