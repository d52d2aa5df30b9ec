#pragma once

#include "fray/engine/turns/takeback.hpp"

namespace fray::engine {

// What a seat may do in its open turn, with any of the actors who share it. Ids are true ones, and an action that
// names no actor is for the first who can take it.
struct SeatTurn {
  // It runs no script, so that listing what is legal costs little and tells nothing of the dice.
  Verdict check(const World& world, const Action& action) const;
  // The same, and then an action with a script is tried on a copy of the world.
  Verdict check_with_scripts(const World& world, const Action& action) const;
  // For an action that passed `check`.
  void act(World& world, const Action& action);

  // The casts so far become final, because something from outside has reached into the turn.
  void seal(World& world);

  Takeback takeback;
  int free_actions = 0;
};

EntityId actor_for(const World& world, const Action& action);

}  // namespace fray::engine
