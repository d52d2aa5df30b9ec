#include "fray/net/origins.hpp"

#include <algorithm>
#include <cctype>
#include <stdexcept>

#include "fray/support/text.hpp"

namespace fray::net {
namespace {

// As a browser would send it.
std::string tidy(std::string_view typed) {
  std::string origin;
  for (const unsigned char letter : typed) origin += static_cast<char>(std::tolower(letter));
  if (origin.ends_with('/')) origin.pop_back();
  if (origin.ends_with(origin.starts_with("https://") ? ":443" : ":80")) origin.erase(origin.rfind(':'));
  return origin;
}

std::string_view host_and_port(std::string_view origin) {
  const std::size_t scheme_end = origin.find("://");
  return scheme_end == std::string_view::npos ? "" : origin.substr(scheme_end + 3);
}

bool is_loopback(std::string_view origin) {
  std::string_view host = host_and_port(origin);
  if (!host.ends_with(']')) host = host.substr(0, host.rfind(':'));
  return host == "localhost" || host == "127.0.0.1" || host == "[::1]";
}

// Under either scheme, since a proxy may have taken TLS off.
bool is_from(const std::string& origin, std::string_view host) {
  const std::string scheme = origin.starts_with("https://") ? "https://" : "http://";
  return !host.empty() && origin == tidy(scheme + std::string(host));
}

}  // namespace

Origins::Origins(const std::vector<std::string>& allowed, std::string public_url) : public_url_(std::move(public_url)) {
  for (const std::string& typed : allowed) {
    const std::string& origin = allowed_.emplace_back(tidy(typed));
    const std::string_view host = host_and_port(origin);
    if (origin == "*" || (!host.empty() && host.find_first_of("/* ") == std::string_view::npos)) continue;
    throw std::invalid_argument(quote(typed) +
                                " is not an origin; expected one such as https://play.example.org, or *");
  }
}

bool Origins::allow(std::string_view origin, std::string_view host) const {
  if (origin.empty()) return true;
  const std::string given = tidy(origin);
  if ((!given.empty() && given == public_url_) || is_from(given, host)) return true;
  if (allowed_.empty()) return is_loopback(given);
  return std::ranges::any_of(allowed_, [&](const std::string& one) { return one == "*" || one == given; });
}

std::string tidy_public_url(std::string_view typed) {
  std::string url = tidy(typed);
  const std::string_view host = host_and_port(url);
  const bool is_host =
      !host.empty() && host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.:[]") == std::string_view::npos;
  if (is_host && (url.starts_with("http://") || url.starts_with("https://"))) return url;
  throw std::invalid_argument(quote(typed) +
                              " is no --public-url; expected one such as https://play.example.org, with no path");
}

}  // namespace fray::net
