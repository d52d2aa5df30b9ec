#pragma once

#include <map>
#include <optional>
#include <vector>

#include "fray/engine/turns/cancel_history.hpp"
#include "fray/engine/turns/trial.hpp"

namespace fray::engine {

// Says which casts of the open turn can be cancelled, by playing the turn again without each. Where it can, it plays
// only the actions that the cast could affect, so that a party's turn does not cost the square of its casts.
// The world and the history must outlive it, and stay as they are.
class CancelChecker {
 public:
  CancelChecker(const World& world, const CancelHistory& history, Meter& meter);

  // For a slot that was cast in this turn, or for a march. The action names its actor.
  Verdict check(const Action& cancel);

 private:
  // Places in the list of actions, in order.
  using Places = std::vector<std::size_t>;

  void form_groups();
  // Empty if an action did more than it had done, so that the other groups may be affected after all.
  std::optional<Verdict> replay_group(std::size_t cast);
  Verdict replay_all(World& trial, std::size_t cast) const;

  const World& world_;
  Meter& meter_;
  const std::vector<PastAction>& history_;
  std::optional<Trial> trial_;
  // By actor and slot, marches too.
  std::map<std::pair<EntityId, int>, std::size_t> casts_;
  // The place of the last action that reached out of its team's sight, or 0.
  std::size_t last_out_of_sight_ = 0;
  // The place of the last action of each actor, and of the earliest march that may still be taken back.
  std::map<EntityId, std::size_t> last_of_;
  std::size_t first_open_march_ = 0;
  // Those who have died or come back since the first action.
  std::vector<EntityId> dead_or_revived_;

  // Actions that reach the same entity are in one group. Walks are in none, and are played with each. There are no
  // groups if any other action is not local.
  std::map<EntityId, EntityId> group_of_entity_;
  std::map<EntityId, Places> groups_;
  Places walks_;
};

}  // namespace fray::engine
