#include <cmath>
#include <csignal>
#include <cstdio>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "commands.hpp"
#include "config.hpp"
#include "fray/content/problems.hpp"
#include "replay_commands.hpp"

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
  command.add_option("--http", flags.http, "Serve WebSocket, health checks and metrics here")->type_name("HOST:PORT");
  command.add_option("--allow-origin", flags.origins, "A web page that may open a WebSocket, or *; may repeat")
      ->type_name("ORIGIN")
      ->delimiter(',')
      ->default_str("");
  command.add_option("--tls-cert", flags.tls_cert, "A PEM certificate chain; both ports then speak TLS")
      ->type_name("FILE");
  command.add_option("--tls-key", flags.tls_key, "Its PEM private key")->type_name("FILE");
  command.add_option("--password", flags.password, "What guests must say in hello");
  command.add_option("--jwt-key", flags.jwt_key, "Admit only JWTs that this secret or public key verifies")
      ->type_name("FILE");
  command.add_option("--jwt-algorithm", flags.jwt_algorithm, "HS, RS or ES, with 256, 384 or 512");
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

void add_limits(CLI::App& command, Serve& flags) {
  command.option_defaults()->group("Limits");
  const auto quota = [&](const char* name, int& value, const std::string& purpose) {
    command.add_option(name, value, purpose)->check(CLI::Range(0, 100'000'000).description(""));
  };
  const auto time = [&](const char* name, double& value, const std::string& purpose) {
    command.add_option(name, value, purpose)
        ->type_name("SECONDS")
        ->check(CLI::Range(0.01, 86'400.0).description(""))
        // No comparison puts "nan" out of range.
        ->check([](const std::string& text) { return std::isnan(std::stod(text)) ? "expected a number" : ""; });
  };
  quota("--rate-limit", flags.rate_limit, "Requests a second for each connection; 0 also lifts the per-address quotas");
  quota("--max-connections", flags.max_connections, "0 for no limit, as in the next four");
  quota("--max-connections-per-address", flags.max_connections_per_address, "Open at once");
  quota("--max-matches", flags.max_matches, "In memory, beyond which none is created");
  quota("--max-matches-per-address", flags.max_matches_per_address, "Created in a minute");
  quota("--max-loaded-per-address", flags.max_loaded_per_address, "Matches that it has brought into memory");
  command.add_option("--outbox-kib", flags.outbox_kib, "Unsent data at which a client is dropped")
      ->check(CLI::Range(16, 1 << 20).description(""));
  time("--hello-timeout", flags.hello_timeout, "To say hello, or to send an HTTP request");
  time("--heartbeat", flags.heartbeat, "Between heartbeats, for clients that ask for them");
  time("--drain-timeout", flags.drain_timeout, "To finish open requests after SIGTERM");
}

void add_threads(CLI::App& command, int& threads) {
  command.add_option("--threads", threads, "0 for one on each core")->check(CLI::Range(0, 256).description(""));
}

void add_reporting(CLI::App& command, Reporting& flags) {
  command.add_option("--junit", flags.junit, "Also write a JUnit XML report")->type_name("FILE");
  command.add_flag("--json", flags.json, "Print the results as JSON");
  command.add_flag("-q,--quiet", flags.quiet, "Print only what does not pass");
  add_threads(command, flags.threads);
}

// The command line of every subcommand. It is one file because the parser's header is slow to compile.
class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "fray " FRAY_VERSION);
    app_.require_subcommand(1);
    add_serve();
    add_admin(*app_.add_subcommand("admin", "Look after a running server")->require_subcommand(1));
    add_check();
    add_simulate();
    add_test();
    add_export();
    add_backup();
    CLI::App& replay = *app_.add_subcommand("replay", "Work with recordings")->require_subcommand(1);
    add_verify(replay);
    add_update(replay);
    add_show(replay);
    add_diff(replay);
    add_watch(replay);
  }

  int run_with(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? exit_status::success : exit_status::job_failed;
    }
    return chosen_();
  }

 private:
  template <class Flags>
  std::pair<CLI::App&, Flags&> add(CLI::App& parent, const char* name, const char* purpose, const char* example) {
    auto flags = std::make_shared<Flags>();
    CLI::App& command = *parent.add_subcommand(name, purpose)->footer(std::string("Example:\n  ") + example);
    command.option_defaults()->always_capture_default();
    command.callback([this, flags] { chosen_ = [flags] { return run(*flags); }; });
    return {command, *flags};
  }

  void add_serve() {
    auto [command, flags] = add<Serve>(app_, "serve", "Host matches", "fray serve --listen 0.0.0.0:7777 --pack mygame");
    command.add_option("--listen", flags.listen, "Port 0 picks a free one")->type_name("HOST:PORT");
    command.add_option("--pack", flags.packs, "A pack to host in place of the shipped ones; may repeat")
        ->type_name("DIR")
        ->default_str("");
    command.add_option("--store", flags.store, "An SQLite file, or memory")->type_name("STORE");
    command.add_option("--recording", flags.recordings, "A recording that players may watch and fork; may repeat")
        ->type_name("FILE")
        ->default_str("");
    command.add_option("--retention-days", flags.retention_days, "Remove matches unchanged for this long; 0 keeps all")
        ->check(CLI::Range(0, 36'500));
    command.add_option("--threads", flags.threads, "Threads for matches and connections")->check(CLI::Range(1, 256));

    command.add_option("--log-level", flags.log_level, "Logs go to stderr")
        ->check(CLI::IsMember({"debug", "info", "warn", "error", "off"}));
    command.add_option("--log-format", flags.log_format, "One line to an entry")
        ->check(CLI::IsMember({"text", "json"}));
    command
        .add_option("--config", flags.config, "A JSON file of these flags; variables such as FRAY_LOG_LEVEL also work")
        ->type_name("FILE");
    add_ways_in(command, flags);
    add_backend(command, flags);
    add_limits(command, flags);
    command.parse_complete_callback([app = &command, file = &flags.config] { fill_in(*app, *file); });
  }

  void add_admin(CLI::App& admin) {
    using Parameters = std::vector<std::pair<std::string, std::string>>;
    const auto route = [&](const char* name, const char* purpose, const char* example, const char* method,
                           const char* path, const Parameters& parameters) {
      auto [command, flags] = add<Admin>(admin, name, purpose, example);
      flags.method = method;
      flags.path = path;
      if (flags.path.find('*') != std::string::npos) {
        command.add_option(flags.path.starts_with("/matches") ? "MATCH" : "PLAYER", flags.subject, "Its id")
            ->required();
      }
      for (const auto& [key, meaning] : parameters) command.add_option("--" + key, flags.parameters[key], meaning);
      command.add_option("--http", flags.http, "The server's HTTP port")
          ->type_name("[https://]HOST:PORT")
          ->envname(variable_for("http"))
          ->required();
      command.add_option("--admin-token", flags.token, "The server's")
          ->envname(variable_for("admin-token"))
          ->required();
      command.add_option("--ca-file", flags.ca_file, "With TLS, trust this certificate")->type_name("FILE");
      command.add_flag("--json", flags.json, "Print JSON, as all but list do anyway");
    };
    route("list", "List matches, newest first", "fray admin list --status running", "GET", "/matches",
          {{"status", "waiting, running or finished"},
           {"player", "A player's id"},
           {"limit", "How many"},
           {"after", "The cursor that the page before gave"}});
    route("inspect", "Show a match's players and state", "fray admin inspect K7Q2M9XA", "GET", "/matches/*", {});

    route("end", "Finish a match", "fray admin end K7Q2M9XA --winner blue", "POST", "/matches/*/end",
          {{"winner", "A team; without one it is a draw"}});
    route("kick", "Close a player's connections, and keep the player out", "fray admin kick PLAYER --minutes 60",
          "POST", "/players/*/kick", {{"minutes", "How long; 10 by default, and 0 lets the player back"}});
    route("reload", "Read the packs again, for new matches", "fray admin reload", "POST", "/packs/reload", {});
  }

  void add_check() {
    auto [command, flags] = add<Check>(app_, "check", "Report every error in a pack", "fray check mygame");
    command.add_option("DIR", flags.pack, "The folder that holds pack.json")->required();
    command.add_flag("--json", flags.json, "Print the result as JSON");
  }

  void add_simulate() {
    auto [command, flags] =
        add<Simulate>(app_, "simulate", "Let bots play a scenario many times, and report on its balance",
                      "fray simulate skirmish --pack server/packs/arena --matches 1000");
    const auto count = [](int most) { return CLI::Range(1, most).description(""); };
    command.add_option("SCENARIO", flags.scenario, "Its name")->required();
    command.add_option("--pack", flags.pack, "The folder that holds pack.json")->type_name("DIR")->required();
    command.add_option("--matches", flags.matches, "How many to play")->check(count(simulate::limits::matches));
    command.add_option("--seed", flags.seed, "Any text; the same seed gives the same bytes");
    command.add_option("--max-turns", flags.max_turns, "End a match with no winner after this many steps")
        ->check(count(engine::limits::endless));
    command.add_option("--seats", flags.seats, "How many seats are taken")
        ->check(count(engine::limits::seats))
        ->default_str("all");
    command.add_option("--classes", flags.classes, "The seats' classes in order; the rest are drawn")
        ->type_name("A,B")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->default_str("");
    command.add_option("--threads", flags.threads, "It does not change the result")
        ->check(count(simulate::limits::threads))
        ->default_str("all cores");
    command.add_flag("--csv", flags.csv, "Print CSV")->excludes(command.add_flag("--json", flags.json, "Print JSON"));
    command.add_option("--record", flags.record, "Write each match's recording into this folder")
        ->type_name("DIR")
        ->check([](const std::string& value) { return value.empty() ? "cannot be empty" : ""; });
  }

  void add_export() {
    auto [command, flags] = add<Export>(app_, "export", "Write a match's recording, even while it is being played",
                                        "fray export K7Q2M9XA -o boss.fray");
    command.add_option("MATCH", flags.match, "The match's code")->required();
    command.add_option("--store", flags.store, "The server's SQLite file")->type_name("STORE");
    command.add_option("-o,--output", flags.output, "MATCH.fray by default; - for stdout")->type_name("FILE");
  }

  void add_backup() {
    auto [command, flags] = add<Backup>(app_, "backup", "Copy a store, even while its server runs",
                                        "fray backup --store fray.db -o monday.db");
    command.add_option("--store", flags.store, "The server's SQLite file")->type_name("STORE");
    command.add_option("-o,--output", flags.output, "A file that does not exist yet")->type_name("FILE")->required();
  }

  void add_verify(CLI::App& replay) {
    auto [command, flags] = add<Verify>(replay, "verify", "Play recordings again and compare every step",
                                        "fray replay verify recordings --pack mygame");
    command.add_option("PATH", flags.paths, "Recordings, or folders with *.fray files")->required()->default_str("");
    command.add_option("--pack", flags.pack, "Use this pack in place of the recorded one")->type_name("DIR");
    add_reporting(command, flags.reporting);
  }

  void add_test() {
    auto [command, flags] =
        add<Test>(app_, "test", "Run the scripted tests and recordings in a pack's tests folder", "fray test mygame");
    command.add_option("PACK", flags.pack, "The folder that holds pack.json")->required();
    command.add_option("--filter", flags.filter, "Only the tests and files with this in their names");
    command.add_option("--record", flags.record, "Keep each scripted test's match here")->type_name("DIR");
    add_reporting(command, flags.reporting);
  }

  void add_update(CLI::App& replay) {
    auto [command, flags] = add<Update>(replay, "update", "Accept how recordings play under a changed pack",
                                        "fray replay update recordings --pack mygame");
    command.add_option("PATH", flags.paths, "Recordings, or folders with *.fray files")->required()->default_str("");
    command.add_option("--pack", flags.pack, "The changed pack")->type_name("DIR")->required();
    add_threads(command, flags.threads);
  }

  void add_show(CLI::App& replay) {
    auto [command, flags] = add<Show>(replay, "show", "Print a recording's summary, its log or one step",
                                      "fray replay show boss.fray --step 41");
    const CLI::Validator count = CLI::Range(0, 1'000'000'000).description("");
    command.add_option("FILE", flags.file, "A recording")->required();
    command.add_option("--pack", flags.pack, "Play its inputs under this pack")->type_name("DIR");
    CLI::Option* log = command.add_flag("--log", flags.log, "Every step and what it caused");
    command.add_option("--from", flags.from, "The log's first step")->check(count)->needs(log);
    command.add_option("--to", flags.to, "Its last")->check(count)->needs(log);
    CLI::Option* step = command.add_option("--step", flags.step, "The map and the ledgers after this step")
                            ->check(count)
                            ->excludes(log);
    command.add_option("--team", flags.team, "Only what this team knew then")->needs(step);
    command.add_flag("--json", flags.json, "That state as JSON")->needs(step);
  }

  void add_diff(CLI::App& replay) {
    auto [command, flags] =
        add<Diff>(replay, "diff", "Say where two recordings part", "fray replay diff old.fray new.fray");
    command.add_option("FIRST", flags.first, "A recording")->required();
    command.add_option("SECOND", flags.second, "Another")->required();
  }

  void add_watch(CLI::App& replay) {
    auto [command, flags] = add<Watch>(replay, "watch", "Serve one recording on a loopback port, until stdin closes",
                                       "fray replay watch boss.fray");
    command.add_option("FILE", flags.file, "A recording")->required();
    command.add_option("--pack", flags.pack, "Play its inputs under this pack")->type_name("DIR");
    command.add_option("--store", flags.store, "An SQLite file that keeps its forks")->type_name("STORE");
  }

  CLI::App app_{"Fray, a deterministic battle server", "fray"};
  std::function<int()> chosen_;
};

}  // namespace
}  // namespace fray::cli

int main(int argc, char** argv) {
  namespace exit_status = fray::cli::exit_status;
  // A write past the file size limit then fails as on a full disk, and does not end the program.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const int status = fray::cli::CommandLine().run_with(argc, argv);
    if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write to stdout");
    return status;
  } catch (const fray::content::InvalidPack& invalid) {
    std::fprintf(stderr, "%s\n", invalid.what());
    return exit_status::check_failed;
  } catch (const std::exception& fault) {
    std::fprintf(stderr, "fray: %s\n", fault.what());
    return exit_status::job_failed;
  }
}
