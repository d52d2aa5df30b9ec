#pragma once

#include <optional>
#include <string>

namespace fray::protocol {

// Kinds and directions are text, so that a client can pass on a legal action that is newer than itself.
struct Action {
  std::string kind;
  std::optional<std::string> dir;
  std::optional<int> slot;
  std::optional<std::string> item;
  std::optional<int> actor;

  friend bool operator==(const Action&, const Action&) = default;
};

}  // namespace fray::protocol
