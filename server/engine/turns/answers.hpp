#pragma once

#include <optional>

#include "fray/engine/turns/history.hpp"

// Required prompts. An answer is no part of any turn: it reaches into the battle from outside, as a boon does. Ids are
// true ones.
namespace fray::engine {

// For the actor that `one_to_answer` gives.
Verdict check_answer(const World& world, Effort& effort, const Entity& asked, const Action& action);
// Empty if no option is allowed.
std::optional<Action> first_answer(const World& world, Effort& effort, const Entity& asked);

// For an action that passed `check_answer`. Under simultaneous turns it is only sealed.
void answer(World& world, History& history, Seat seat, Action action);
// Plays the sealed answers once all are in, and drops the prompts that have no allowed option, which would stop the
// battle for good.
void settle_prompts(World& world, History& history);

}  // namespace fray::engine
