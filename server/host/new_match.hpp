#pragma once

#include "fray/host/library.hpp"
#include "fray/host/roster.hpp"
#include "fray/protocol/lobby_requests.hpp"
#include "fray/replay/origin.hpp"

namespace fray::host {

// All that a match is made from, but for its id.
struct NewMatch {
  replay::Origin origin;
  Roster roster;
};

std::string new_match_id();

// Throws protocol::Error if the request asks for what cannot be.
NewMatch plan_match(const Offer& offer, const protocol::request::Create& request, const Player& creator);

// The same battle with a fresh seed, and each seat kept for whoever had it.
NewMatch plan_rematch(const replay::Origin& origin, const Roster& roster, const Player& creator);

}  // namespace fray::host
