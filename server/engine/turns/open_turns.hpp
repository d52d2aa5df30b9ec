#pragma once

#include "fray/engine/world/world.hpp"

// Whom the battle waits for.
namespace fray::engine {

// The seats that have actors in the turn under way.
Seats seats_in_turn(const World& world);

// Whether it is one of the seat's actors that has yet to act in its turn or, in a simultaneous round, to choose.
bool is_awaited(const World& world, Seat seat, EntityId id);
// `none` if there is none.
EntityId first_awaited(const World& world, Seat seat);
// Whether somebody has yet to act, in a battle that is not yet decided.
bool is_turn_open(const World& world, const Acting& turn);
// The same for one seat. Its turn stands still while it must answer a prompt.
bool can_act(const World& world, Seat seat);

// Brings the seat's entry among the open turns up to date, and tells of it if that is news.
void list_open_turn(World& world, Seat seat);
void list_open_turns(World& world);
void end_open_turn(World& world, Seat seat);

}  // namespace fray::engine
