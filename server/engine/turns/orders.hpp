#pragma once

#include "fray/engine/turns/seat_turn.hpp"

namespace fray::engine {

// A seat's commands: those for now, and the orders that it leaves for turns to come. Ids are the team's own.

Verdict check_command(const World& world, const History& history, Meter& meter, const Command& command);
void accept_command(World& world, History& history, const Command& command);

// Plays as much of the open turn as the seat's orders cover: its queue, then its errands, then what it holds.
void follow_orders(World& world, History& history, Seat seat);
void withdraw_orders(World& world, Seat seat, Fate fate);
// Those of the dead, and all once the battle is over.
void drop_stale_orders(World& world);

Action in_true_ids(const World& world, Seat seat, Action action);
Action in_team_ids(const World& world, Seat seat, Action action);
// The same in place.
void give_team_ids(const World& world, Seat seat, Action& action);

}  // namespace fray::engine
