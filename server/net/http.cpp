#include "fray/net/http.hpp"

#include <algorithm>
#include <charconv>
#include <optional>

#include <spdlog/spdlog.h>
#include <strings.h>

#include "fray/host/auth/tokens.hpp"
#include "fray/support/text.hpp"

namespace fray::net::http {
namespace {

using protocol::Error;
namespace code = protocol::code;

std::optional<std::vector<std::string>> captures(const std::vector<std::string>& pattern,
                                                 const std::vector<std::string>& segments) {
  if (pattern.size() != segments.size()) return {};
  std::vector<std::string> captured;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == "*") {
      captured.push_back(percent_decode(segments[i]));
    } else if (pattern[i] != segments[i]) {
      return {};
    }
  }
  return captured;
}

int status_for(std::string_view error_code) {
  static const std::map<std::string_view, int> statuses{
      {code::bad_json, 400},  {code::bad_request, 400},  {code::unauthorized, 401}, {code::not_found, 404},
      {code::too_large, 413}, {code::rate_limited, 429}, {code::unavailable, 503}};
  const auto found = statuses.find(error_code);
  return found == statuses.end() ? 409 : found->second;
}

void check_bearer(const Request& request, const std::string& token) {
  const std::vector<std::string> words = split(request.header("authorization"), ' ');
  if (words.size() != 2 || strcasecmp(words[0].c_str(), "Bearer") != 0 || !host::same_secret(words[1], token)) {
    throw Error(code::unauthorized, "this needs the right token, as in Authorization: Bearer TOKEN");
  }
}

// A proxy may send a whole URL.
std::string_view without_host(std::string_view target) {
  const std::size_t scheme_end = target.find("://");
  if (target.starts_with('/') || scheme_end == std::string_view::npos) return target;
  return target.substr(std::min(target.size(), target.find_first_of("/?", scheme_end + 3)));
}

}  // namespace

void Request::set_target(std::string_view target) {
  target = without_host(target);
  path = target.substr(0, target.find('?'));
  for (std::string& pair : split(target.substr(std::min(target.size(), path.size() + 1)), '&')) {
    std::ranges::replace(pair, '+', ' ');
    const std::string name = pair.substr(0, pair.find('='));
    query[percent_decode(name)] = percent_decode(pair.substr(std::min(pair.size(), name.size() + 1)));
  }
}

std::string Request::header(std::string_view name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? "" : found->second;
}

std::optional<std::string> Request::parameter(std::string_view name) const {
  const auto found = query.find(name);
  if (found == query.end()) return {};
  return found->second;
}

std::optional<int> Request::number(std::string_view name) const {
  const auto text = parameter(name);
  if (!text) return {};
  int value = -1;
  const char* end = text->data() + text->size();
  if (std::from_chars(text->data(), end, value).ptr == end && value >= 0) return value;
  throw Error(code::bad_request,
              fmt::format("{} must be a whole number, 0 or more, not {}", quote(name), quote(*text)));
}

void Request::require_only(std::string_view name) const {
  if (body.empty() && query.size() == query.count(name)) return;
  throw Error(code::bad_request, fmt::format("this route takes no body, and only ?{}=", name));
}

Response error_response(const Error& error, int status) {
  Response response = json_response([&](JsonWriter& out) {
    out.field("code", error.code());
    out.field("message", error.what());
  });
  response.status = status != 0 ? status : status_for(error.code());
  if (response.status == 401) response.headers["WWW-Authenticate"] = "Bearer";
  return response;
}

Response response_to(const host::Answer& answer) {
  Response response = answer.refusal ? error_response(*answer.refusal) : Response{.body = answer.lines};
  response.redirect = answer.redirect;
  return response;
}

void Router::add(std::string method, std::string_view pattern, Handler handler) {
  routes_.push_back({std::move(method), split(pattern, '/'), std::move(handler)});
}

void Router::add(std::string method, std::string_view pattern, Guarded guarded) {
  routes_.push_back({std::move(method), split(pattern, '/'), std::move(guarded.handler), std::move(guarded.token)});
}

void Router::run(const Route& route, const Request& request, const Reply& reply) {
  try {
    if (route.token) check_bearer(request, *route.token);
    if (!request.awaits_body) return route.handler(request, reply);
    if (!route.token) throw Error(code::too_large, "this path takes no body");
    reply({go_on});
  } catch (const Error& error) {
    reply(error_response(error));
  } catch (const std::exception& fault) {
    spdlog::error("{} {} failed: {}", request.method, quote(request.path), printable(fault.what()));
    reply(error_response({code::unavailable, "the server failed; its log says why"}, 500));
  }
}

void Router::route(Request request, const Reply& reply) const {
  const std::vector<std::string> segments = split(request.path, '/');
  const std::string method = request.method == "HEAD" ? "GET" : request.method;
  std::string allowed;
  for (const Route& candidate : routes_) {
    auto captured = captures(candidate.pattern, segments);
    if (!captured) continue;
    if (candidate.method == method) {
      request.captures = std::move(*captured);
      return run(candidate, request, reply);
    }
    allowed += (allowed.empty() ? "" : ", ") + candidate.method;
  }
  if (allowed.empty()) return reply(error_response({no_route, "there is nothing at " + quote(request.path)}, 404));
  Response response = error_response({code::bad_request, "this path takes " + allowed}, 405);
  response.headers["Allow"] = allowed;
  reply(std::move(response));
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  while (!text.empty()) {
    const std::string_view part = text.substr(0, text.find(separator));
    if (!part.empty()) parts.emplace_back(part);
    text.remove_prefix(std::min(text.size(), part.size() + 1));
  }
  return parts;
}

std::string percent_decode(std::string_view text) {
  std::string bytes;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string digits(text.substr(at + 1, 2));
    unsigned char byte = 0;
    const bool escaped = text[at] == '%' && digits.size() == 2 &&
                         std::from_chars(digits.data(), digits.data() + 2, byte, 16).ptr == digits.data() + 2;
    bytes += escaped ? static_cast<char>(byte) : text[at];
    if (escaped) at += 2;
  }
  return bytes;
}

std::string percent_encode(std::string_view text) {
  std::string encoded;
  for (const unsigned char byte : text) {
    encoded += std::isalnum(byte) != 0 ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

}  // namespace fray::net::http
