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
  int reaction_depth = 0;
  bool refold_failed = false;
  bool touched_unseen = false;
  bool own_script_failed = false;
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
};

}  // namespace fray::engine
