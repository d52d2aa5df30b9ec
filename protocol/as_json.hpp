#pragma once

#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "fray/protocol/events.hpp"

// Events as the wire has them. It is not installed.
namespace fray::protocol {

std::string_view name_of(const Event& event);

// Null if the event has no such field, or its value is none.
nlohmann::json field_of(const Event& event, std::string_view name);

}  // namespace fray::protocol
