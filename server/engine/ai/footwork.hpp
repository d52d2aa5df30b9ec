#pragma once

#include "fray/engine/ai/tactics.hpp"
#include "fray/engine/space/paths.hpp"

namespace fray::engine::ai {

// Where an AI steps. Each is empty if no step serves, as none does without a map.

// For a long way: it goes round a trap if that is no longer, and counts on those who stand in the way to move.
std::optional<Direction> step_on_journey(const World& world, Effort& effort, const Entity& self,
                                         const CellTest& is_goal, std::optional<Cell> towards);
std::optional<Direction> step_beside(const World& world, Effort& effort, const Entity& self, const Box& box);
std::optional<Direction> step_to_last_seen(const World& world, Effort& effort, const Entity& self);
std::optional<Direction> step_away(const World& world, const Entity& self, Foes foes);
// Closes in on the nearest foe, or holds the range that it keeps.
std::optional<Direction> manoeuvre(const World& world, Effort& effort, const Entity& self, Foes foes);

// Whether one of its skills is aimed in a direction.
bool shoots_along_lines(const Actor& actor);

inline Action move_or_wait(std::optional<Direction> direction) {
  return direction ? Action::move(*direction) : Action::wait();
}

}  // namespace fray::engine::ai
