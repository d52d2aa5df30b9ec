#pragma once

#include <optional>
#include <vector>

#include "fray/engine/model/state.hpp"

namespace fray::engine {

// In a turn with something to cancel, a save holds the state from before the first cancellable cast. This leads from
// there to the present.
struct SavedTurn {
  std::vector<Action> actions;
  // Of playing them again.
  std::optional<Facts> facts;
  Seating seating;
};

}  // namespace fray::engine
