#include "fray/net/page_address.hpp"

#include <array>
#include <memory>
#include <optional>

#include <fmt/core.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>

namespace fray::net {
namespace {

// The first IPv4 address by which other machines may know this one.
std::optional<std::string> network_address() {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return {};
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, freeifaddrs);
  for (const ifaddrs* one = first; one != nullptr; one = one->ifa_next) {
    const bool is_linked = (one->ifa_flags & IFF_RUNNING) != 0 && (one->ifa_flags & IFF_LOOPBACK) == 0;
    if (!is_linked || one->ifa_addr == nullptr || one->ifa_addr->sa_family != AF_INET) continue;
    std::array<char, NI_MAXHOST> text{};
    if (getnameinfo(one->ifa_addr, sizeof(sockaddr_in), text.data(), text.size(), nullptr, 0, NI_NUMERICHOST) == 0)
      return text.data();
  }
  return {};
}

}  // namespace

std::string where_to_play(const protocol::Address& bound, bool has_tls, const std::string& public_url) {
  if (!public_url.empty()) return fmt::format("open {}/ to play", public_url);
  const auto open_at = [&](const std::string& host) {
    return fmt::format("open {}://{}/ to play", has_tls ? "https" : "http", protocol::Address{host, bound.port}.text());
  };
  if (bound.host == "0.0.0.0" || bound.host == "::") return open_at(network_address().value_or("127.0.0.1"));
  if (bound.host != "::1" && !bound.host.starts_with("127.")) return open_at(bound.host);
  return fmt::format("{}; for friends on other machines, add --listen 0.0.0.0:{}", open_at(bound.host), bound.port);
}

}  // namespace fray::net
