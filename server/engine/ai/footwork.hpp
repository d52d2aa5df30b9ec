#pragma once

#include "fray/engine/ai/tactics.hpp"
#include "fray/engine/paths.hpp"

namespace fray::engine::ai {

// Where an AI steps. Each is empty if no step serves, as none does without a map.

std::optional<Direction> step_to(const World& world, const Entity& self, const CellTest& is_goal,
                                 std::optional<Cell> towards = {});
std::optional<Direction> step_beside(const World& world, const Entity& self, const Box& box);
std::optional<Direction> step_after_quarry(const World& world, const Entity& self);
std::optional<Direction> step_away(const World& world, const Entity& self, Foes foes);
// Closes in on the nearest foe, or holds the range that it keeps.
std::optional<Direction> manoeuvre(const World& world, const Entity& self, Foes foes);

inline Action move_or_wait(std::optional<Direction> direction) {
  return direction ? Action::move(*direction) : Action::wait();
}

}  // namespace fray::engine::ai
