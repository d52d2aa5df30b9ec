#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace fray::protocol {

inline constexpr std::string_view default_address = "127.0.0.1:7777";

struct Address {
  std::string host;
  std::uint16_t port = 0;
  bool tls = false;

  std::string text() const;
};

// `HOST:PORT` or `tls://HOST:PORT`, with an IPv6 host in brackets. Throws std::invalid_argument.
Address parse_address(std::string_view text);

}  // namespace fray::protocol
