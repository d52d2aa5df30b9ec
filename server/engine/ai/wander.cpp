#include "fray/engine/ai/ai.hpp"

namespace fray::engine::ai {

// One of the nine cells around and under it.
Action wander(const World& /*world*/, const Entity& /*self*/, Roller roller) {
  const int pick = roller.below(directions.size() + 1);
  return pick == directions.size() ? Action::wait() : Action::move(directions[pick]);
}

}  // namespace fray::engine::ai
