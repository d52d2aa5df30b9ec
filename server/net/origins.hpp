#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fray::net {

// The web pages that may open a WebSocket.
class Origins {
 public:
  // Each is `SCHEME://HOST[:PORT]`, or `*`. With none, pages from the player's own machine are allowed.
  // Throws std::invalid_argument.
  explicit Origins(const std::vector<std::string>& allowed);

  // Only browsers send an Origin, so a request without one is allowed.
  bool allow(std::string_view origin) const;

 private:
  std::vector<std::string> allowed_;
};

}  // namespace fray::net
