#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "fray/protocol/message_kinds.hpp"

// What a server sends.
namespace fray::protocol {

// Empty for a type that this version does not know; unknown events are left out likewise. Throws on malformed text.
std::optional<Message> parse_message(std::string_view line);

// For logs and tests.
std::string to_json_text(const State& state);

}  // namespace fray::protocol
