#pragma once

#include "fray/replay/origin.hpp"

// What a player, unlike the game's backend, may ask of a setup. Refusals are thrown as protocol::Error.
namespace fray::host {

void require_player_setup(const engine::Scenario& own);

// `played` is the origin's scenario with its setup.
void check_setup_of_a_player(const replay::Origin& origin, const engine::Scenario& played);

// Whether its setup changed any spawn's `ref`. A backend pays whomever one names.
bool has_given_refs(const replay::Origin& origin, const engine::Scenario& played);

}  // namespace fray::host
