#include "fray/protocol/address.hpp"

#include <charconv>
#include <stdexcept>

#include <fmt/format.h>

#include "fray/support/text.hpp"

namespace fray::protocol {

namespace {

constexpr std::string_view tls_scheme = "tls://";

}  // namespace

std::string Address::text() const {
  return fmt::format("{}{}:{}", tls ? tls_scheme : "", host.find(':') == std::string::npos ? host : '[' + host + ']',
                     port);
}

Address parse_address(std::string_view text) {
  const bool tls = text.starts_with(tls_scheme);
  if (tls) text.remove_prefix(tls_scheme.size());
  const std::size_t colon = text.rfind(':');
  if (colon != std::string_view::npos && colon > 0) {
    std::string_view host = text.substr(0, colon);
    const bool bracketed = host.starts_with('[') && host.ends_with(']');
    if (bracketed) host = host.substr(1, host.size() - 2);
    const bool has_host = !host.empty() && (bracketed || host.find(':') == std::string_view::npos);
    Address address{.host = std::string(host), .tls = tls};
    const char* last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data() + colon + 1, last, address.port);
    if (has_host && error == std::errc() && end == last) return address;
  }
  throw std::invalid_argument(
      fmt::format("{} is not an address; expected HOST:PORT, such as {}", quote(text), default_address));
}

}  // namespace fray::protocol
