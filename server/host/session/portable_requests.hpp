#pragma once

#include "fray/host/match/redirect.hpp"
#include "fray/host/session/request_context.hpp"

namespace fray::host {

// Handles a request that had to wait, is tried again, or has come from another node.
Handled carry_out(Session& session, PortableRequest request);

}  // namespace fray::host
