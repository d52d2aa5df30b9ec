#pragma once

#include "fray/host/match/library.hpp"
#include "fray/host/match/new_match.hpp"
#include "fray/protocol/lobby_requests.hpp"

// From what a creator asks for to a match that can be made.
namespace fray::host {

// A creator without an id is the game's backend. Throws content::InvalidPack for a faulty setup, and protocol::Error
// for anything else that cannot be.
NewMatch plan_match(const OfferedScenario& offered, const protocol::request::Create& request, const Player& creator);

// The same terms for the scenario's present version, with a fresh seed, and each seat kept for whoever had it. Throws
// protocol::Error if they no longer fit.
NewMatch plan_rematch(const OfferedScenario& offered, const replay::Origin& origin, const MatchMetadata& metadata,
                      const Player& creator);

}  // namespace fray::host
