#pragma once

#include "fray/engine/turns/history.hpp"

namespace fray::engine {

// What a seat does in its open turn, with any of the actors who share it. Ids are true ones, and an action that names
// no actor is for the first who can take it.

// For an action that passed `TurnChecker`.
void act(World& world, History& history, Seat seat, const Action& action);
// The casts so far become final, because something from outside has reached into the turn.
void make_casts_final(World& world, History& history);

EntityId actor_for(const World& world, Seat seat, const Action& action);
Action with_actor(const World& world, Seat seat, Action action);
// Whether it cancels a cast or a march of this turn, and not an earlier turn's wind-up.
bool takes_back(const World& world, const Entity& entity, const Action& action);
// What its actors do when a seat's time has run out: they give the first allowed answers, and wait.
void time_out(World& world, History& history, Seat seat);

}  // namespace fray::engine
