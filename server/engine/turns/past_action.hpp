#pragma once

#include <span>
#include <vector>

#include "fray/engine/world/world.hpp"

namespace fray::engine {

// What one action did.
struct ActionResult {
  // Valid until the world's next event.
  std::span<const AddressedEvent> events;
  std::int64_t draws = 0;
  // The entities that it may have changed, with a pool's id for each of its members.
  std::vector<EntityId> reached;
  // It changed nothing that other actions can notice without reaching those entities: nobody moved, came, left, died
  // or came back, and no script ran.
  bool is_local = false;
  // The teams whose sight counts. Whether a rival's has changed is not the acting team's to know.
  Teams watchers = everyone;

  // For a march, which changes what is seen and may yet show nothing new.
  std::optional<bool> is_final_march;

  // It drew dice, or changed what one of those teams sees.
  bool reveals_anything() const;
  // A hash of what it did to the world, apart from what a new fold may change.
  std::uint64_t trace() const;
};

// Takes an action that passed `check` and names its actor, in a world whose `edits` are being kept.
ActionResult take_and_observe(World& world, const Action& action);

// An action of the open turn that a cancel would have to play again.
struct PastAction {
  Action action;
  bool is_cancellable = false;
  // It drew dice, or showed or touched what had been unseen.
  bool reveals_something = false;
  bool touched_unseen = false;
  bool is_walk = false;
  // These are as in its `ActionResult`.
  bool is_local = false;
  std::vector<EntityId> reached;
  std::uint64_t trace = 0;
};

// Whether the turn stays open after it, for a cancel to come in.
bool can_be_cancelled(const Acting& turn, const Entity& entity, const Action& action);
// Without the step that is being played.
std::shared_ptr<const World> snapshot_of(World& world);
// Takes an action that passed `check` and names its actor.
PastAction take_and_remember(World& world, const Action& action);

// For an action that is played again. An `end_turn` stands for its actor's pass.
Verdict check_again(World& world, const Entity& actor, const Action& action);
// The same without a cast or a march.
Verdict check_before_replay(World& world, const Acting& turn, const Action& action);
Verdict check_after_replay(const World& world, const PastAction& past, const PastAction& again);
Verdict check_after_replay(const World& world, const PastAction& past, const ActionResult& result);

namespace refusals {

inline const Refusal not_cancellable = no_cancel("that skill cannot be cancelled");
inline const Refusal reveals_something =
    no_cancel("that cast rolled dice, used something hidden, changed what is seen or reached out of sight");
inline const Refusal final_march = no_cancel("that march set something off, was stopped or showed something new");
inline const Refusal march_relied_on = no_cancel("a later action relied on that march");
inline const Refusal march_too_old = no_cancel("too many others have marched since");
inline const Refusal acted_since = no_cancel("that actor has acted since it marched");
inline const Refusal later_out_of_sight = no_cancel("a later action reached out of sight");
inline const Refusal changes_who_lives = no_cancel("cancelling would change who is alive");
inline const Refusal relied_on = no_cancel("a later action relied on that skill");

}  // namespace refusals

}  // namespace fray::engine
