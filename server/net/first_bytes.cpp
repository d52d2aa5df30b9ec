#include "fray/net/first_bytes.hpp"

#include <algorithm>

#include <strings.h>

#include "fray/protocol/framing.hpp"

namespace fray::net {
namespace {

bool may_be_in_a_method(char byte) {
  return byte > ' ' && byte <= '~' && std::string_view(R"("(),/:;<=>?@[\]{})").find(byte) == std::string_view::npos;
}

bool ends_with_a_version(std::string_view text) {
  constexpr std::string_view version = " HTTP/";
  if (text.size() < version.size()) return false;
  return strncasecmp(&text[text.size() - version.size()], version.data(), version.size()) == 0;
}

}  // namespace

Speech FirstBytes::add(std::string_view bytes) {
  if (held_.empty()) bytes.remove_prefix(std::min(bytes.size(), bytes.find_first_not_of("\r\n")));
  std::size_t at = held_.size();
  held_ += bytes;
  for (; at < held_.size(); ++at) {
    if (const Speech speech = judge(at); speech != Speech::unknown) return speech;
  }
  return Speech::unknown;
}

// A request line is `METHOD /…`, or `METHOD … HTTP/…` as for a proxy. No JSON object begins as a method does.
Speech FirstBytes::judge(std::size_t at) {
  const char byte = held_[at];
  const bool is_too_long = at >= protocol::longest_request_bytes;
  if (method_end_ == 0) {
    if (byte != ' ' || at == 0) return may_be_in_a_method(byte) && !is_too_long ? Speech::unknown : Speech::lines;
    method_end_ = at;
  }
  if (byte == '\n') return Speech::lines;
  const bool starts_a_path = byte == '/' && at == method_end_ + 1;
  if (starts_a_path || is_too_long || ends_with_a_version({held_.data(), at + 1})) return Speech::http;
  return Speech::unknown;
}

}  // namespace fray::net
