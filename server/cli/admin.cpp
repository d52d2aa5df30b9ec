#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "config.hpp"
#include "fray/client/connection.hpp"
#include "fray/net/http.hpp"
#include "fray/support/text.hpp"

namespace fray::cli {
namespace {

using net::http::percent_encode;
using nlohmann::ordered_json;

// One call of a route under /v1/admin.
struct Admin {
  std::string http;
  std::string token;
  std::string ca_file;
  std::string method;
  // `subject` stands for its `*`.
  std::string path;
  std::string subject;
  std::map<std::string, std::string> parameters;
  bool json = false;
};

constexpr std::chrono::seconds timeout{60};

protocol::Address address_of(std::string_view url) {
  const bool tls = url.starts_with("https://");
  if (tls || url.starts_with("http://")) url.remove_prefix(url.find('/') + 2);
  if (url.ends_with('/')) url.remove_suffix(1);
  protocol::Address address = protocol::parse_address(url);
  address.tls = address.tls || tls;
  // As in the image's variable. That server takes IPv4 too, and its machine may have no IPv6.
  if (address.host == "::") address.host = "127.0.0.1";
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
  auto line = connection.receive(timeout);
  if (line && !line->starts_with("HTTP/"))
    throw std::runtime_error(printable(admin.http) + " is not a server's --http port");
  while (line && !line->starts_with('{')) line = connection.receive(timeout);
  if (!line) throw std::runtime_error(printable(admin.http) + " does not answer");
  return ordered_json::parse(*line);
}

// Empty if the object lacks it.
std::string shown(const ordered_json& object, const char* field) {
  const ordered_json value = object.value(field, ordered_json(""));
  return printable(value.is_string() ? value.get<std::string>() : value.dump());
}

void print_matches(const ordered_json& matches) {
  constexpr std::string_view row = "{:<21} {:<21} {:<16} {:<6} {:<9} {:<9} {:<24} {}\n";
  fmt::print(row, "CREATED", "CHANGED", "OUTCOME", "MARKS", "MATCH", "STATUS", "SCENARIO", "PLAYERS");
  for (const ordered_json& match : matches) {
    std::vector<std::string> names;
    for (const ordered_json& player : match.at("players")) names.push_back(shown(player, "name"));
    const std::string winner = match.contains("winner") ? shown(match, "winner") : "draw";
    const std::string outcome = match.contains("reason") ? fmt::format("{} ({})", winner, shown(match, "reason")) : "-";
    fmt::print(row, shown(match, "created"), shown(match, "changed"), outcome, shown(match, "marks"),
               shown(match, "match"), shown(match, "status"), shown(match, "scenario"), fmt::join(names, ", "));
  }
}

void print_marks(const ordered_json& marks) {
  constexpr std::string_view row = "{:<9} {:<7} {:<25} {:<17} {}\n";
  fmt::print(row, "MATCH", "STEP", "TIME", "PLAYER", "NOTE");
  for (const ordered_json& mark : marks)
    fmt::print(row, shown(mark, "match"), shown(mark, "step"), shown(mark, "time"), shown(mark, "name"),
               shown(mark, "note"));
}

void print_steps(const ordered_json& steps) {
  constexpr std::string_view row = "{:<7} {:<25} {}\n";
  fmt::print(row, "STEP", "TIME", "BY");
  for (const ordered_json& step : steps) {
    fmt::print(row, shown(step, "step"), shown(step, "time"),
               step.contains("name") ? "player " + shown(step, "name") : shown(step, "by"));
  }
}

// Returns false if the answer is no list.
bool print_list(const ordered_json& page) {
  if (page.contains("matches")) {
    print_matches(page.at("matches"));
  } else if (page.contains("marks")) {
    print_marks(page.at("marks"));
  } else if (page.contains("steps") && page.at("steps").is_array()) {
    print_steps(page.at("steps"));
  } else {
    return false;
  }
  if (page.contains("next")) fmt::print("For more, add --after {}\n", shown(page, "next"));
  return true;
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

int run(const Admin& admin) {
  if (has_control_characters(admin.token))
    throw std::invalid_argument("the admin token holds a line end or a control character");
  if (admin.path.find('*') != std::string::npos && admin.subject.empty())
    throw std::invalid_argument("the id is empty");
  const ordered_json answer = call(admin);
  if (answer.contains("code")) return report_refusal(answer);
  if (admin.json || !print_list(answer)) fmt::print("{}\n", answer.dump(2));
  return exit_status::success;
}

}  // namespace

void add_admin(const Commands& commands) {
  const Commands admin = commands.add_group("admin", "Look after a running server",
                                            {"fray admin list --http 127.0.0.1:8080 --admin-token SECRET"});
  using Parameters = std::vector<std::pair<std::string, std::string>>;
  const auto route = [&](const char* name, const char* purpose, const char* example, const char* method,
                         const char* path, const Parameters& parameters) {
    auto [command, flags] = admin.add<Admin>(name, purpose, {example}, run);
    flags.method = method;
    flags.path = path;
    if (flags.path.find('*') != std::string::npos) {
      command.add_option(flags.path.starts_with("/matches") ? "MATCH" : "PLAYER", flags.subject, "Its id")->required();
    }
    for (const auto& [key, meaning] : parameters) command.add_option("--" + key, flags.parameters[key], meaning);
    command.add_option("--http", flags.http, "The server's HTTP port")
        ->type_name("[https://]HOST:PORT")
        ->envname(variable_for("http"))
        ->required();
    command.add_option("--admin-token", flags.token, "The server's")->envname(variable_for("admin-token"))->required();
    command.add_option("--ca-file", flags.ca_file, "With TLS, trust this certificate")->type_name("FILE");
    command.add_flag("--json", flags.json, "Print JSON, as all but list, marks and steps do anyway");
  };
  const std::string when = "2025-03-01, 2025-03-01T21:00+09:00, or a while ago such as 12h or 2d";
  route("list", "Search the matches, newest first",
        "fray admin list --player bo --since 1d --http 127.0.0.1:8080 --admin-token SECRET", "GET", "/matches",
        {{"player", "A player's id, name or word of a name, in any case"},
         {"name", "The same as --player"},
         {"since", "Changed since then: " + when},
         {"until", "Made by then"},
         {"scenario", "pack/name, or a name that only one pack has"},
         {"status", "waiting, running or finished"},
         {"outcome", "The winning team, draw, or a reason such as resigned"},
         {"limit", "How many"},
         {"after", "The cursor that the page before gave"}});
  route("marks", "List where players said that something went wrong, newest first",
        "fray admin marks --since 1d --http 127.0.0.1:8080 --admin-token SECRET", "GET", "/marks",
        {{"match", "Only that match's"},
         {"player", "A player's id or name, in any case"},
         {"since", "Made since then: " + when},
         {"until", "Made by then"},
         {"limit", "How many"},
         {"after", "The cursor that the page before gave"}});
  route("steps", "List when each step of a match was played, and by whom",
        "fray admin steps K7Q2M9XA --after 200 --http 127.0.0.1:8080 --admin-token SECRET", "GET", "/matches/*/steps",
        {{"limit", "How many"}, {"after", "The step before the first"}});
  route("inspect", "Show a match's players and state",
        "fray admin inspect K7Q2M9XA --http 127.0.0.1:8080 --admin-token SECRET", "GET", "/matches/*", {});
  route("end", "Finish a match", "fray admin end K7Q2M9XA --winner blue --http 127.0.0.1:8080 --admin-token SECRET",
        "POST", "/matches/*/end", {{"winner", "A team; without one it is a draw"}});
  route("control", "Hand a seat to a bot, or back to its player",
        "fray admin control K7Q2M9XA --seat 1 --to bot --http 127.0.0.1:8080 --admin-token SECRET", "POST",
        "/matches/*/control", {{"seat", "Its number, from 0"}, {"to", "bot or player"}});
  route("kick", "Close a player's connections, and keep the player out",
        "fray admin kick PLAYER --minutes 60 --http 127.0.0.1:8080 --admin-token SECRET", "POST", "/players/*/kick",
        {{"minutes", "How long; 10 by default, and 0 lets the player back"}});
  route("ban", "Kick a player until kick --minutes 0 lifts it",
        "fray admin ban PLAYER --http 127.0.0.1:8080 --admin-token SECRET", "POST", "/players/*/ban", {});
  route("bans", "List who is kept out", "fray admin bans --http 127.0.0.1:8080 --admin-token SECRET", "GET", "/bans",
        {});
  route("health", "Show the server's health", "fray admin health --http 127.0.0.1:8080 --admin-token SECRET", "GET",
        "/health", {});
  route("ticket", "Get a token with which a client can watch any match",
        "fray admin ticket --http 127.0.0.1:8080 --admin-token SECRET", "POST", "/ticket", {});
  route("reload", "Read the packs again, for new matches",
        "fray admin reload --http 127.0.0.1:8080 --admin-token SECRET", "POST", "/packs/reload", {});
}

}  // namespace fray::cli
