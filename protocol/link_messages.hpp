// Generated from protocol/wire.schema.json by ./dev generate. Do not edit.
// clang-format off
#pragma once

#include <string>
#include <string_view>

// The messages about the connection itself, which are no `Message`.
namespace fray::protocol {

namespace message {

// The link is alive.
struct Heartbeat {
  static constexpr std::string_view type = "heartbeat";
};

}  // namespace message

namespace bye {

// Why a server closes a connection. Later versions may add reasons.
inline constexpr std::string_view shutdown = "shutdown";
inline constexpr std::string_view full = "full";
inline constexpr std::string_view timeout = "timeout";
inline constexpr std::string_view kicked = "kicked";

}  // namespace bye

namespace message {

// The server is about to close the connection.
struct Bye {
  static constexpr std::string_view type = "bye";
  std::string reason;
  std::string message;
};

}  // namespace message

}  // namespace fray::protocol
