#pragma once

#include <vector>

#include "fray/bots/work.hpp"
#include "fray/engine/battle.hpp"

namespace fray::bots {

// The actions that are worth trying in a seat's open turn, in its team's ids. `usual` comes first, and then those that
// its actor could take instead. Of the cells that one may be aimed at, about `width` are kept.
std::vector<engine::Action> candidates_for(const engine::Battle& battle, const engine::Command& usual, int width,
                                           Work& work);

}  // namespace fray::bots
