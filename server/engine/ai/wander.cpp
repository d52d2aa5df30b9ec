#include "fray/engine/ai/ai.hpp"
#include "fray/engine/world.hpp"

namespace fray::engine::ai {

// One of the nine cells around and under it. It opens no doors.
Action wander(const World& world, const Entity& self, Roller roller) {
  const int pick = roller.below(directions.size() + 1);
  if (pick == directions.size() || world.terrain[self.at + offset(directions[pick])] == Tile::door)
    return Action::wait();
  return Action::move(directions[pick]);
}

}  // namespace fray::engine::ai
