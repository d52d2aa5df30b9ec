#pragma once

#include <string_view>

// What concerns the connection itself, whichever match it follows.
namespace fray::protocol {

inline constexpr std::string_view heartbeat_type = "heartbeat";
// A side that has heard nothing for this many heartbeat intervals takes the link for dead.
inline constexpr int heartbeats_missed = 3;

// Why a server closes a connection: the `reason` of its last message.
namespace bye {

inline constexpr std::string_view type = "bye";

inline constexpr std::string_view full = "full";
inline constexpr std::string_view kicked = "kicked";
inline constexpr std::string_view shutdown = "shutdown";
inline constexpr std::string_view timeout = "timeout";

}  // namespace bye

}  // namespace fray::protocol
