#pragma once

#include "fray/host/auth/tokens.hpp"
#include "fray/host/match/match_directory.hpp"

namespace fray::host::jobs {

// Gives the request its `run` and its `done`.
Job rematch(Job request, MatchDirectory& matches, const Library& library, Player player);

}  // namespace fray::host::jobs
