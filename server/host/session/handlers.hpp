#pragma once

#include <string_view>

#include "fray/host/session/request_context.hpp"
#include "fray/protocol/request_reading.hpp"

namespace fray::host {

// Calls the handler of the session's open request, which was read from `line`. A refusal is returned as its answer.
Handled route(Session& session, const protocol::Received& received, std::string_view line);

}  // namespace fray::host
