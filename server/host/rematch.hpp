#pragma once

#include "fray/host/job.hpp"
#include "fray/host/tokens.hpp"

namespace fray::host {

class Host;

namespace jobs {

// Gives the request its `run` and its `done`.
Job rematch(Job request, Host& host, Player player);

}  // namespace jobs
}  // namespace fray::host
