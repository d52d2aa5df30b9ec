#pragma once

#include "fray/engine/turns/seat_turn.hpp"

namespace fray::engine {

// Says who acts when. The loop around it ends the battle, cuts long steps and brings in waves, alike for every mode.
class TurnMode {
 public:
  virtual ~TurnMode() = default;

  // Plays the seats' turns that are under way as far as their orders go, and closes those that are over. False if the
  // battle must now wait for its open turns.
  virtual bool finish_turns(World& world, CancelHistory& history) const = 0;
  // Plays one turn of a monster or an object, or opens one of a seat. False if there is nothing to play for now.
  virtual bool play_next(World& world) const = 0;
};

// One turn at a time, in the order of the energy scheduler.
const TurnMode& ordered_turns();

}  // namespace fray::engine
