#pragma once

#include "fray/host/match/library.hpp"
#include "fray/host/match/match_metadata.hpp"
#include "fray/protocol/lobby_requests.hpp"
#include "fray/replay/origin.hpp"

namespace fray::host {

// All that a match is made from, but for its id.
struct NewMatch {
  replay::Origin origin;
  MatchMetadata metadata;
};

std::string new_match_id();
// Looks like any other, but is the same for the same text, also after a restart.
std::string match_id_for(const Tokens& tokens, std::string_view text);

// A creator without an id is the game's backend. Throws content::InvalidPack for a faulty setup, and protocol::Error
// for anything else that cannot be.
NewMatch plan_match(const OfferedScenario& offered, const protocol::request::Create& request, const Player& creator);

bool has_scenarios_timer(const Terms& terms, const engine::Scenario& scenario);

// The same terms for what is on offer now, with a fresh seed, and each seat kept for whoever had it. Throws
// protocol::Error if they no longer fit.
NewMatch plan_rematch(const OfferedScenario& offered, const replay::Origin& origin, const MatchMetadata& metadata,
                      const Player& creator);

}  // namespace fray::host
