#pragma once

#include "fray/engine/world/world.hpp"

namespace fray::bots {

// What thinking has cost. It is counted and never timed, so that a bot stops at the same place on any machine.
using Work = std::int64_t;

// Each thing that the engine counts takes longer among many entities.
inline Work work_of(const engine::World& world, engine::Effort effort) {
  return effort * (2 + std::min<Work>(std::ssize(world.entities), 12)) / 4;
}

// What the engine's own count of effort leaves out.
inline Work work_of_a_copy(const engine::World& world) {
  const engine::Size map = world.terrain.tiles->size();
  return 100 + (20 * std::ssize(world.entities)) + (Work{map.width} * map.height / 64);
}
inline Work work_of_an_input(const engine::World& world) { return 150 + (10 * std::ssize(world.entities)); }

}  // namespace fray::bots
