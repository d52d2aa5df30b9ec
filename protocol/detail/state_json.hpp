#pragma once

#include "fray/protocol/detail/json_fields.hpp"
#include "fray/protocol/events.hpp"

namespace fray::protocol {

void from_json(const nlohmann::json& in, State& it);
void append_if_known(const nlohmann::json& in, std::vector<Event>& events);

}  // namespace fray::protocol
