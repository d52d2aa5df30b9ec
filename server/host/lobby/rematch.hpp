#pragma once

#include "fray/host/auth/tokens.hpp"
#include "fray/host/match/job.hpp"

namespace fray::host {

class Host;

namespace jobs {

// Gives the request its `run` and its `done`.
Job rematch(Job request, Host& host, Player player);

}  // namespace jobs
}  // namespace fray::host
