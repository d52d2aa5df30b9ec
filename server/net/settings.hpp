#pragma once

#include <string>
#include <vector>

#include "fray/net/limits.hpp"

namespace fray::net {

struct ClientSettings {
  // 0 for no limit, in these two.
  int connections = limits::connections;
  int connections_per_address = limits::connections_per_address;
  std::size_t outbox_bytes = std::size_t{limits::outbox_kib} << 10;
  // Also for an HTTP request to arrive, or its response to be read.
  std::chrono::milliseconds hello_time = limits::hello_time;
  // The web pages that may open a WebSocket.
  std::vector<std::string> origins;
  // Where players open the page, as `tidy_public_url` gives it. May be empty.
  std::string public_url;
};

}  // namespace fray::net
