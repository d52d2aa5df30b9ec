#pragma once

#include "fray/backend/exchange.hpp"

namespace fray::backend {

// In place of replying, it may throw a protocol::Error or a content::InvalidPack.
using Handler = void(host::Host& host, const Request& request, const Reply& reply);

Handler create_match;
Handler read_status;
Handler read_recording;
Handler read_result;
Handler read_results;
Handler read_turns;
Handler start_match;
Handler send_input;
Handler end_match;

}  // namespace fray::backend
