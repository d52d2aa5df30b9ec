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
  Origins(const std::vector<std::string>& allowed, std::string public_url);

  // Our own page always is: the one from the request's `host`, or from the public URL.
  // Only browsers send an Origin, so a request without one is allowed too.
  bool allow(std::string_view origin, std::string_view host) const;

 private:
  std::vector<std::string> allowed_;
  std::string public_url_;
};

// As a browser would write its origin. Throws std::invalid_argument.
std::string tidy_public_url(std::string_view typed);

}  // namespace fray::net
