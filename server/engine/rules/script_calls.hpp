#pragma once

#include "fray/engine/model/script.hpp"
#include "fray/engine/rules/effects/applying.hpp"
#include "fray/engine/world/world.hpp"

namespace fray::engine {

// Running scripts within the turn's budget. One that fails is an event, and play goes on.

// The action that it chose, or the AI that it leaves the choice to: `idle` if it fails.
std::variant<Action, Ai> ask_ai_script(World& world, Entity& entity);
// To be called between turns.
void ask_victory_script(World& world);

void report_failure(World& world, const Script& script, std::string error);
// Each call has a budget of its own, so that the answer does not depend on who asked before.
Verdict ask_condition_script(const World& world, Effort& effort, const Condition& condition, const Use& use);

}  // namespace fray::engine
