#pragma once

#include "fray/engine/world/world.hpp"

// The rules know one turn and one tick. Under loose turns, these give them each seat's in turn.
namespace fray::engine {

// Makes a seat's open turn the world's `acting` one, at its tick.
void take_up_turn(World& world, Seat seat);
// Puts the acting turn back, or what is left of it once it has closed.
void set_aside_turn(World& world, Seat seat);
// From now on no group's time is passing.
void stop_running(World& world);

Seats members_of(const World& world, Seat group);

// Those of the seats that have been shown less get this tick.
void show_tick(World& world, Seats seats, Tick tick);

// Moves a seat's clock and its open turn ahead, without what it keeps.
void shift_seat(World& world, Seat seat, Tick by);
// Moves all that an entity has planned, so that it keeps its energy under another clock.
void shift_ticks(Entity& entity, Tick by);
// Moves a whole group ahead, if that is needed to show this seat that tick.
void catch_up(World& world, Seat seat, Tick shown);

// The time of the entity's keeper.
inline Tick keepers_time(const World& world, const Entity& entity) {
  return entity.keeper ? world.clock_of(*entity.keeper).now : 0;
}

// Whether one has no open turn, and gets none until the other has acted.
bool waits_for(const World& world, Seat waiter, Seat seat);

}  // namespace fray::engine
