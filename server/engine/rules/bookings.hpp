#pragma once

#include "fray/engine/world/world.hpp"

// Putting an entity's next turn, start or wind-up into the queue.
namespace fray::engine {

// To be called whenever an entity's pace gets a new due tick.
inline void book_turn(World& world, const Entity& entity) {
  if (entity.pace.due == never) return;
  world.indexes.queue.push({entity.pace.due, entity.seat ? BookingKind::seated : BookingKind::unseated, entity.id});
}

inline void book_start(World& world, const Entity& entity) {
  if (entity.starts != never) world.indexes.queue.push({entity.starts, BookingKind::start, entity.id});
}

inline void book_windup(World& world, const Entity& caster, const Windup& windup) {
  world.indexes.queue.push({windup.fires, BookingKind::windup, caster.id});
}

}  // namespace fray::engine
