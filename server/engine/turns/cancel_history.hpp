#pragma once

#include "fray/engine/turns/past_action.hpp"
#include "fray/engine/world/world.hpp"

namespace fray::engine {

// What the open turn needs in order to cancel a skill: the world before its first cancellable cast, and the actions
// since. A cancel plays those again without the skill, so the result is "never cast" whatever the skill's effects are.
// Every action here names its actor.
class CancelHistory {
 public:
  // Takes an action that passed `check`, and remembers it if it may have to be played again.
  void perform(World& world, const Action& action);

  // For a cancel that `CancelChecker` accepts.
  void cancel(World& world, const Action& cancel);

  // For a turn in which no cancel can come any more. From now on it remembers nothing.
  void give_up();

  // Null while there is nothing to cancel.
  const World* before() const { return before_.get(); }
  const std::vector<PastAction>& past() const { return past_; }
  std::vector<Action> actions() const;
  // Without that world.
  std::size_t bytes() const;

 private:
  std::shared_ptr<const World> before_;
  std::vector<PastAction> past_;
  bool has_given_up_ = false;
};

// The `slot` of the `cancel` that would take it back.
inline std::optional<int> slot_to_cancel(const Action& action) {
  if (action.kind == ActionKind::march) return slot_of_march;
  return action.kind == ActionKind::cast ? std::optional(action.slot) : std::nullopt;
}

// Tells of each cell and each entity that differs in a world that is about to take another's place.
void tell_revisions(const World& old, World& next);

}  // namespace fray::engine
