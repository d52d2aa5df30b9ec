#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "fray/client/connection.hpp"
#include "fray/net/http.hpp"
#include "fray/support/text.hpp"

namespace fray::cli {
namespace {

using net::http::percent_encode;
using nlohmann::ordered_json;

constexpr std::chrono::seconds patience{60};

protocol::Address address_of(std::string_view url) {
  const bool tls = url.starts_with("https://");
  if (tls || url.starts_with("http://")) url.remove_prefix(url.find('/') + 2);
  if (url.ends_with('/')) url.remove_suffix(1);
  protocol::Address address = protocol::parse_address(url);
  address.tls = address.tls || tls;
  return address;
}

std::string target_of(const Admin& admin) {
  std::string target = "/v1/admin" + admin.path;
  if (const std::size_t star = target.find('*'); star != std::string::npos) {
    target.replace(star, 1, percent_encode(admin.subject));
  }
  char separator = '?';
  for (const auto& [name, value] : admin.parameters) {
    if (!value.empty()) target += std::exchange(separator, '&') + name + '=' + percent_encode(value);
  }
  return target;
}

// HTTP/1.0 has no chunks, and every admin response is one line, so the game's own connection can carry it.
ordered_json call(const Admin& admin) {
  protocol::Address address = address_of(admin.http);
  client::Connection connection(address, admin.ca_file);
  address.tls = false;
  connection.send(fmt::format("{} {} HTTP/1.0\r\nHost: {}\r\nAuthorization: Bearer {}\r\nContent-Length: 0\r\n\r\n",
                              admin.method, target_of(admin), address.text(), admin.token));
  auto line = connection.receive(patience);
  if (line && !line->starts_with("HTTP/"))
    throw std::runtime_error(printable(admin.http) + " is not a server's --http port");
  while (line && !line->starts_with('{')) line = connection.receive(patience);
  if (!line) throw std::runtime_error(printable(admin.http) + " does not answer");
  return ordered_json::parse(*line);
}

void print_matches(const ordered_json& page) {
  constexpr std::string_view row = "{:<9} {:<9} {:<24} {}\n";
  fmt::print(row, "MATCH", "STATUS", "SCENARIO", "PLAYERS");
  const auto text = [](const ordered_json& object, const char* field) { return printable(object.value(field, "")); };
  for (const ordered_json& match : page.at("matches")) {
    std::vector<std::string> names;
    for (const ordered_json& player : match.at("players")) names.push_back(text(player, "name"));
    fmt::print(row, text(match, "match"), text(match, "status"), text(match, "scenario"), fmt::join(names, ", "));
  }
  if (page.contains("next")) fmt::print("For older ones, add --after {}\n", text(page, "next"));
}

int report_refusal(const ordered_json& refusal) {
  const std::string message = refusal.value("message", "");
  if (refusal.at("code") == net::http::invalid_pack) {
    for (const std::string_view line : split_lines(message)) fmt::print(stderr, "{}\n", printable(line));
    fmt::print(stderr, "The server keeps its old packs.\n");
    return exit_status::check_failed;
  }
  if (refusal.at("code") == net::http::no_route) throw std::runtime_error("that server has no --admin-token");
  throw std::runtime_error(printable(message));
}

}  // namespace

int run(const Admin& admin) {
  if (has_control_characters(admin.token))
    throw std::invalid_argument("the admin token holds a line end or a control character");
  if (admin.path.find('*') != std::string::npos && admin.subject.empty())
    throw std::invalid_argument("the id is empty");
  const ordered_json answer = call(admin);
  if (answer.contains("code")) return report_refusal(answer);
  if (answer.contains("matches") && !admin.json) {
    print_matches(answer);
  } else {
    fmt::print("{}\n", answer.dump(2));
  }
  return exit_status::success;
}

}  // namespace fray::cli
