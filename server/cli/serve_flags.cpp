
#include <fmt/core.h>

#include "commands.hpp"
#include "config.hpp"
#include "numbers.hpp"
#include "serve.hpp"

namespace fray::cli {
namespace {

void give(CLI::Option& option, const std::vector<std::string>& values, const std::string& source) {
  try {
    option.add_result(values)->run_callback();
  } catch (const CLI::ParseError& error) {
    throw std::invalid_argument(fmt::format("{}: {}", source, error.what()));
  }
}

// What no flag has set comes from the environment, or else from the file. CLI11 would put the file first, and reads
// none for a subcommand.
void fill_in(CLI::App& command, const std::string& file) {
  std::vector<std::string> names;
  for (CLI::Option* option : command.get_options()) {
    const std::string& name = option->get_single_name();
    if (name == "help") continue;
    if (name != "config") names.push_back(name);
    const char* value = std::getenv(variable_for(name).c_str());
    if (option->empty() && value != nullptr && *value != '\0') give(*option, {value}, variable_for(name));
  }
  if (file.empty()) return;
  for (const auto& [name, values] : read_config(file, names)) {
    if (CLI::Option& option = *command.get_option("--" + name); option.empty()) give(option, values, file);
  }
}

void add_ways_in(CLI::App& command, Serve& flags) {
  command.option_defaults()->group("Ways in");
  command.add_option("--public-url", flags.public_url, "Where players open the page, for its invitations")
      ->type_name("URL");
  command.add_option("--page", flags.page, "A web page to serve in place of the built-in one")->type_name("DIR");
  command.add_option("--http", flags.http, "Serve health checks, metrics and WebSocket here")->type_name("HOST:PORT");
  command.add_option("--allow-origin", flags.origins, "Another web page that may open a WebSocket, or *; may repeat")
      ->type_name("ORIGIN")
      ->delimiter(',')
      ->default_str("");
  command.add_option("--tls-cert", flags.tls_cert, "A PEM certificate chain; both ports then speak TLS")
      ->type_name("FILE");
  command.add_option("--tls-key", flags.tls_key, "Its PEM private key")->type_name("FILE");
  command.add_option("--password", flags.password, "What guests must say in hello");
  command
      .add_option("--jwt-key", flags.jwt_keys,
                  "Admit only JWTs that this secret, public key or JWKS verifies; may repeat")
      ->type_name("FILE")
      ->default_str("");
  command.add_option("--jwt-algorithm", flags.jwt_algorithm,
                     "HS, RS or ES, with 256, 384 or 512; else HS256, or what a JWKS says");
  command.add_option("--jwt-issuer", flags.jwt_issuer, "What a JWT's iss must be");
  command.add_option("--jwt-audience", flags.jwt_audience, "What a JWT's aud must hold");
  command.add_flag("--allow-guests", flags.allow_guests, "Admit guests beside JWTs");
  command.add_option("--admin-token", flags.admin_token, "Turns on `fray admin` for whoever has it");
  // A script's unset variable must not leave the server open.
  for (const char* guard : {"--tls-cert", "--tls-key", "--password", "--jwt-key", "--jwt-issuer", "--jwt-audience"}) {
    command.get_option(guard)->check([](const std::string& value) { return value.empty() ? "cannot be empty" : ""; });
  }
}

void add_backend(CLI::App& command, Serve& flags) {
  command.option_defaults()->group("A game's backend");
  command.add_option("--service-token", flags.service_token, "Turns on the backend's routes for whoever has it");
  command.add_flag("--no-create", flags.no_create, "Players cannot make matches, or list scenarios");
  command.add_flag("--no-seeds", flags.no_seeds, "Players cannot choose a seed");
  command.add_flag("--no-rematch", flags.no_rematch, "Players cannot ask for a rematch");
  command.add_flag("--no-recordings", flags.no_recordings, "Players cannot download recordings, which hold the pack");
}

void add_cluster(CLI::App& command, Serve& flags) {
  command.option_defaults()->group("A cluster: servers with one postgres:// store");
  command.add_option("--advertise", flags.advertise, "Where other nodes reach --listen, if not at that address")
      ->type_name("HOST:PORT");
  add_number(command, "--lease", flags.lease, 0.5, 600, "How long a silent node keeps its matches")
      ->type_name("SECONDS");
}

}  // namespace

void add_serve(const Commands& commands) {
  auto [command, flags] = commands.add<Serve>(
      "serve", "Host matches",
      {"fray serve --listen 0.0.0.0:7777 --pack mygame",
       "fray serve --store memory --http 127.0.0.1:8080 --log-format json", "fray serve --config fray.json"},
      run_server);
  command.add_option("--listen", flags.listen, "For the protocol and the page; port 0 picks a free one")
      ->type_name("HOST:PORT");
  command.add_option("--pack", flags.packs, "A pack to host in place of the shipped ones; may repeat")
      ->type_name("DIR")
      ->default_str("");
  command.add_option("--store", flags.store, "An SQLite file, memory, or a postgres:// URL")->type_name("STORE");
  command.add_option("--recording", flags.recordings, "A recording that players may watch and fork; may repeat")
      ->type_name("FILE")
      ->default_str("");
  command.add_option("--retention-days", flags.retention_days, "Remove matches unchanged for this long; 0 keeps all")
      ->check(CLI::Range(0, 36'500));
  constexpr auto bot_kinds = names_of(bots::Kind{});
  command.add_option("--bot-kind", flags.bot_kind, "For matches that name none; by default the pack's own, or search")
      ->check(CLI::IsMember(std::vector<std::string>(bot_kinds.begin(), bot_kinds.end())));
  command.add_option("--threads", flags.threads, "Threads for matches and connections")->check(CLI::Range(1, 256));

  command.add_option("--log-level", flags.log_level, "Logs go to stderr")
      ->check(CLI::IsMember({"debug", "info", "warn", "error", "off"}));
  command.add_option("--log-format", flags.log_format, "One line to an entry")->check(CLI::IsMember({"text", "json"}));
  command
      .add_option("--config", flags.config, "A JSON file of these flags; variables such as FRAY_LOG_LEVEL also work")
      ->type_name("FILE");
  add_ways_in(command, flags);
  add_backend(command, flags);
  add_cluster(command, flags);
  add_limits(command, flags.limits);
  command.parse_complete_callback([app = &command, file = &flags.config] { fill_in(*app, *file); });
}

}  // namespace fray::cli
