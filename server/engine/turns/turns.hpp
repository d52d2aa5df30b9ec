#pragma once

#include "fray/engine/turns/open_turns.hpp"

namespace fray::engine {

// One turn, from its opening to its close. `world.acting` holds it.

// For a seated actor, it is the turn of all of that seat's actors who are due on this tick. Under phases it is
// that of its team's seats, and under simultaneous turns, everyone's.
void open_turn(World& world, Entity& entity);
// For one who has joined a simultaneous round before it resolves.
void let_choose(World& world, Entity& entity);
// For an action that passed `check`. One that costs energy is its actor's last in this turn.
void take_action(World& world, Entity& entity, const Action& action);
// The same as a `wait` by each of those who have yet to act.
void make_all_wait(World& world);

// Those who have died or been stunned meanwhile lose the rest of the turn.
void drop_those_who_cannot_act(World& world);
// The same for a turn that was set aside, in which nobody was noted.
void drop_all_who_cannot_act(World& world);

void close_turn(World& world);

// What an actor without a seat would do now, if that is allowed, and otherwise a `wait`. It has taken so many actions
// in this turn. Its script may lose it the turn, and then the action means nothing.
Action choice_of_monster(World& world, Entity& entity, int taken);

// The whole turn of an actor that has no seat.
void play_monster_turn(World& world, Entity& entity);

}  // namespace fray::engine
