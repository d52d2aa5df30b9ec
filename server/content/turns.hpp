#pragma once

#include "fray/content/node.hpp"

// How a scenario's turns are taken, and what each mode asks of the rest of it.
namespace fray::content {

// The field `turns`. The scenario's `sight` and `tick_rate` must have been read.
void read_turns(Fields& fields, engine::Scenario& scenario);

// How long a round is if the scenario does not say.
int usual_round_ticks(const engine::Scenario& scenario);
// Reports a round that has no tick for some team's phase.
void check_round(const Node& where, const engine::Scenario& scenario);
// Reports an actor that could not move in the scenario's mode.
void check_mover(const Node& where, const engine::ActorKind& kind, const engine::Scenario& scenario);

}  // namespace fray::content
