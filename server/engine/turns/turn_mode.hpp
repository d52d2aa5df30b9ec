#pragma once

#include <functional>

#include "fray/engine/turns/seat_turn.hpp"

namespace fray::engine {

// Says who acts when. The loop around it ends the battle, and cuts long steps, alike for every mode.
class TurnMode {
 public:
  virtual ~TurnMode() = default;

  // Plays the seats' turns that are under way as far as their orders go, and closes those that are over. False if the
  // battle must now wait for its open turns.
  virtual bool finish_turns(World& world, History& history) const = 0;
  // These bring in the waves that are due, and a seat that is entering. False if they must wait for room.
  virtual bool call_waves(World& world, History& history) const = 0;
  virtual bool let_in(World& world, History& history, Seat seat) const = 0;
  virtual void resign(World& world, History& history, Seat seat) const = 0;
  // Plays a turn of a monster or an object, or opens one of a seat. False if there is nothing to play for now. It adds
  // any further ones that it plays to the step's count of `turns`.
  virtual bool play_next(World& world, History& history, int& turns) const = 0;

  // Lets something from outside happen to an entity, as a part of the turn that is open around it.
  virtual void reach_in(World& /*world*/, const Entity& /*entity*/, const std::function<void()>& change) const {
    change();
  }
  // For after an input that changed the field from outside any turn.
  virtual void take_stock(World& /*world*/) const {}
  virtual void begin_step(World& /*world*/) const {}
  virtual void end_step(World& /*world*/, History& /*history*/) const {}
};

// One turn at a time, in the order of the scheduler. Phases are such turns, with fixed ticks and shared by a team.
const TurnMode& ordered_turns();
// Seats wait for each other only inside a fight.
const TurnMode& loose_turns();

// Everyone chooses, and then all the choices are played.
const TurnMode& simultaneous_turns();

inline const TurnMode& mode_of(const World& world) {
  if (world.has_loose_turns()) return loose_turns();
  return world.seals_choices() ? simultaneous_turns() : ordered_turns();
}

// Lets something that is no part of any turn happen to an entity. The casts so far become final.
void reach_in_from_outside(World& world, History& history, const Entity& entity, const std::function<void()>& change);

}  // namespace fray::engine
