#pragma once

#include <bit>

#include "fray/engine/turns/loose/clocks.hpp"
#include "fray/engine/world/world.hpp"

namespace fray::view {

struct Viewer {
  // Empty for a spectator.
  std::optional<engine::Seat> seat;
  // Whose eyes it has. With none it gets what all teams may see, which needs a battle without fog.
  engine::Team team = engine::no_team;
  bool sees_all = false;
  // Off in recordings, where a new colour or title must not count as a change.
  bool with_looks = true;

  bool is_among(engine::Teams audience) const {
    if (sees_all || audience == engine::everyone || (audience & only(team)) != 0) return true;
    // What all teams hear but one, as when its actor goes into reserve, a spectator hears too.
    return team == engine::no_team && std::has_single_bit(~audience);
  }

  friend bool operator==(const Viewer&, const Viewer&) = default;
};

inline constexpr Viewer omniscient{.sees_all = true};
inline constexpr Viewer recorder{.sees_all = true, .with_looks = false};

inline engine::Tick tick_of(const engine::World& world, const Viewer& viewer) {
  return viewer.seat ? world.tick_of(*viewer.seat) : world.tick;
}

// Whether it is told of things by a clock of its own. A recording has them as the engine does.
inline bool has_own_clock(const engine::World& world, const Viewer& viewer) {
  return world.has_loose_turns() && viewer.with_looks;
}

// Whether its `turn` is worked out for it from all the open ones. A recording has them as the engine does.
inline bool has_own_turn(const engine::World& world, const Viewer& viewer) {
  return world.may_open_several_turns() && viewer.with_looks;
}

// Under simultaneous turns a seat's orders are its own secret, even from those who see all. Only a recording has them.
inline bool is_kept_from(const engine::World& world, engine::Seat seat, const Viewer& viewer) {
  return world.seals_choices() && viewer.seat != seat && viewer != recorder;
}

// What turns a tick of that entity's into one of the viewer's.
inline engine::Tick tick_offset(const engine::World& world, const Viewer& viewer, const engine::Entity& entity) {
  return has_own_clock(world, viewer) ? tick_of(world, viewer) - keepers_time(world, entity) : 0;
}

inline Viewer player(const engine::World& world, engine::Seat seat) { return {seat, world.team_of(seat)}; }

// Empty if the scenario lets nobody watch the battle as it now stands. Its end shows everything, unless it
// `keeps_secrets`.
inline std::optional<Viewer> spectator(const engine::World& world, bool keeps_secrets = false) {
  const engine::Spectators allowed = world.scenario().spectators;
  if (world.phase == engine::Phase::finished && !keeps_secrets) return omniscient;
  if (allowed == engine::Spectators::all) return omniscient;
  if (allowed == engine::Spectators::none || world.has_fog()) return {};
  return Viewer{};
}

}  // namespace fray::view
