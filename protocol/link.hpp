#pragma once

#include <optional>
#include <string_view>

#include "fray/protocol/link_messages.hpp"

// What concerns the connection itself, whichever match it follows.
namespace fray::protocol {

inline constexpr std::string_view heartbeat_type = message::Heartbeat::type;
// A side that has heard nothing for this many heartbeat intervals takes the link for dead.
inline constexpr int heartbeats_missed = 3;

namespace bye {

inline constexpr std::string_view type = message::Bye::type;

}  // namespace bye

// Empty for a message of another type. Throws on malformed text.
std::optional<message::Bye> parse_bye(std::string_view line);

}  // namespace fray::protocol
