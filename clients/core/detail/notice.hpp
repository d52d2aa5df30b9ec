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

// A text field of a JSON object, such as a pack's `meta`. Empty if it is anything else.
std::string text_in(std::string_view json, const char* field);

}  // namespace fray::client::detail
