#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "fray/engine/model/entity.hpp"

namespace fray::engine {

// A skill that fires after the turn's closing action.
struct Deferred {
  EntityId caster = EntityId::none;
  int slot = 0;
  Aim aim;

  friend bool operator==(const Deferred&, const Deferred&) = default;
};

// An attacker that will step into its victim's cell, if the victim is dead once the ledgers are settled.
struct Pursuit {
  EntityId attacker = EntityId::none;
  EntityId victim = EntityId::none;
  Cell to;

  friend bool operator==(const Pursuit&, const Pursuit&) = default;
};

// The turn that is being played: one monster's, or that of all of a seat's actors whose turns fall on this tick. Under
// phases all of a team's seats share it, and under simultaneous turns all actors do.
struct Acting {
  // In a phase, the first of them. Empty in a simultaneous round, where nothing is played while a seat chooses.
  std::optional<Seat> seat;
  // In id order, as is `waiting`.
  std::vector<EntityId> members;
  // Those who have not yet taken a closing action.
  std::vector<EntityId> waiting;
  std::vector<Deferred> deferred;
  std::vector<Pursuit> pursuits;
  std::vector<EntityId> marched;

  bool has_marched(EntityId id) const { return std::ranges::count(marched, id) > 0; }

  bool includes(EntityId id) const { return std::ranges::binary_search(members, id); }
  bool awaits(EntityId id) const { return std::ranges::binary_search(waiting, id); }

  friend bool operator==(const Acting&, const Acting&) = default;
};

}  // namespace fray::engine
