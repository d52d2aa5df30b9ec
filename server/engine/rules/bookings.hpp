#pragma once

#include "fray/engine/world/world.hpp"

// Putting an entity's next turn, start or wind-up into the queue.
namespace fray::engine {

// To be called whenever an entity's pace gets a new due tick.
inline void book_turn(World& world, const Entity& entity) {
  if (entity.pace.due == never) return;
  world.indexes.queue.push({entity.pace.due, entity.seat ? BookingKind::seated : BookingKind::unseated, entity.id});
}

// For an entity that comes onto the field, or back to life.
inline void start_pace(World& world, Entity& entity) {
  Pace& pace = entity.pace;
  pace.start(world.tick_for(entity));
  // One who comes in just before its round or its seat's phase does not miss it. A monster is seen before its phase.
  const bool may_be_in_time = pace.is_on_its_period(world.tick) && (entity.seat || world.seals_choices());
  if (may_be_in_time && pace.speed > 0 && world.opened_at < world.tick) pace.due = world.tick;
  book_turn(world, entity);
  // A simultaneous round is a turn of everyone on the field, so its statuses count it.
  std::vector<EntityId>& members = world.acting.members;
  if (world.seals_choices() && entity.is_actor() && !members.empty() && !world.acting.includes(entity.id))
    members.insert(std::ranges::upper_bound(members, entity.id), entity.id);
}

inline void book_start(World& world, const Entity& entity) {
  if (entity.starts != never) world.indexes.queue.push({entity.starts, BookingKind::start, entity.id});
}

inline void book_windup(World& world, const Entity& caster, const Windup& windup) {
  world.indexes.queue.push({windup.fires, BookingKind::windup, caster.id});
}

}  // namespace fray::engine
