#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace fray::client::detail {

// What a message says of the link.
struct Notice {
  std::string type;
  std::string reason;
  std::string message;
  std::chrono::milliseconds heartbeat{};
};

// The line must be a JSON object.
Notice read_notice(std::string_view line);

}  // namespace fray::client::detail
