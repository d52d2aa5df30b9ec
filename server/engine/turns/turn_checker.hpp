#pragma once

#include <memory>

#include "fray/engine/turns/cancel_checker.hpp"
#include "fray/engine/turns/seat_turn.hpp"
#include "fray/engine/turns/trial.hpp"

namespace fray::engine {

// Says what a seat may do in its open turn. Some checks try the action on a copy of the world, and all those of one
// checker share that copy. The world and the history must outlive it, and stay as they are. It counts its work in the
// meter.
class TurnChecker {
 public:
  TurnChecker(const World& world, const History& history, Meter& meter, Seat seat)
      : world_(world), history_(history), meter_(meter), seat_(seat), trial_(world, seat) {}

  // It runs no script, so that listing what is legal costs little and tells nothing of the dice.
  Verdict check(const Action& action);
  // The same, and then an action with a script is tried too.
  Verdict check_with_scripts(const Action& action);
  // `check` for an action other than a cancel, by an actor whom the seat's turn is known to wait for.
  Verdict check_of_awaited(const Entity& entity, const Action& action);
  // The last part of `check`, for an action that is known to pass `engine::check`, by an actor that has yet to act.
  Verdict check_consequences(const Entity& entity, const Action& action);

  // The actor as its sealed choices leave it. Null if it has made none.
  const Entity* after_choices_of(const Entity& entity);

 private:
  bool is_spent() const { return world_[seat_].free_actions >= limits::free_actions_per_turn; }
  Verdict check_cancel(const Action& cancel);
  bool fails_to_refold(EntityId actor, const Action& action);

  const World& world_;
  const History& history_;
  Meter& meter_;
  Seat seat_;
  Trial trial_;
  std::unique_ptr<CancelChecker> cancels_;
  // For the actor that was asked about last.
  EntityId chooser_ = EntityId::none;
  std::unique_ptr<Entity> after_choices_;
};

}  // namespace fray::engine
