#pragma once

#include "fray/engine/world/world.hpp"

namespace fray::engine {

// `travel` and `rest`: an actor goes on by itself, turn after turn, until something happens.

inline bool is_errand(const Action& action) {
  return action.kind == ActionKind::travel || action.kind == ActionKind::rest;
}

Verdict check_errand(const World& world, Effort& effort, const Entity& entity, const Action& action);
Errand begin_errand(const World& world, Effort& effort, const Entity& entity, const Action& action);
// What the actor does in this turn, or why it stops.
std::variant<Action, Halt> go_on(const World& world, Effort& effort, Errand& errand);

}  // namespace fray::engine
