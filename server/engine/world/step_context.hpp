#pragma once

#include <optional>
#include <vector>

#include "fray/engine/model/events.hpp"
#include "fray/engine/model/meter.hpp"
#include "fray/engine/world/edits.hpp"

namespace fray::engine {

// What the rules note while one action is taken.
struct ActionNotes {
  // Those who were to act, and may have died or been stunned.
  std::vector<EntityId> hindered;
  // Under loose turns, those whom others' effects have reached.
  std::vector<EntityId> affected;
  int reaction_depth = 0;
  bool refold_failed = false;
  bool touched_unseen = false;
  bool own_script_failed = false;
  // A march set something off, was stopped, or showed its team something new.
  bool march_is_final = false;
};

// How a seat stood when a step began.
struct SeatBefore {
  Tick shown = 0;
  Seat group{};
  bool is_in_fight = false;
};

// The percentages of a roll to hit.
struct NotedOdds {
  EntityId by = EntityId::none;
  EntityId target = EntityId::none;
  Cause cause = Cause::attack;
  std::optional<int> hit;
  int critical = 0;
};

// What lasts only for one step. No save holds it, and the next step starts it afresh.
struct StepContext {
  std::vector<AddressedEvent> events;
  std::vector<event::Changed> changes;
  Meter meter;
  ActionNotes action;
  // An object that is hitting someone in the middle of its flight, and so may not be where `by_cell` has it.
  EntityId in_flight = EntityId::none;
  // Kept only while it has a value.
  std::optional<Edits> edits;
  // Those whose legal actions may have changed without an event for them.
  Teams must_hear = 0;
  // Those who may know of a change to the match's variables, if there was one.
  std::optional<Teams> variables_changed;
  // Only in a preview.
  Steering* steering = nullptr;
  std::vector<NotedOdds> odds;

  // Kept where several turns can be open at once.
  std::vector<OpenTurn> open_turns_before;

  // The rest is for loose turns. This is the group whose time the world's `tick` now is.
  std::optional<Seat> running;
  std::vector<SeatBefore> seats_before;
};

}  // namespace fray::engine
