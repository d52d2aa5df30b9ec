#pragma once

#include "fray/engine/world/world.hpp"

// A round is a stretch of the scenario's ticks. Only triggers notice its start and its end.
namespace fray::engine {

inline Tick start_of_next_round(const World& world) {
  const SetOf<When>& events = world.pack().uses.events;
  if (!events.has(When::round_start) && !events.has(When::round_end)) return never;
  return (Tick{world.rounds_begun} * world.scenario().round_ticks) + 1;
}

inline bool is_a_round_due(const World& world) { return world.scenario_tick() >= start_of_next_round(world); }

void begin_rounds(World& world);
// Without this, a round ends as the next begins.
void end_round(World& world);

}  // namespace fray::engine
