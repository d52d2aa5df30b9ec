#include <csignal>
#include <cstdio>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "commands.hpp"
#include "fray/content/problems.hpp"

namespace fray::cli {
namespace {

// The command line of every subcommand. It is one file because the parser's header is slow to compile.
class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "fray " FRAY_VERSION);
    app_.require_subcommand(1);
    add_serve();
    add_check();
    add_export();
    add_backup();
    CLI::App& replay = *app_.add_subcommand("replay", "Work with recordings")->require_subcommand(1);
    add_verify(replay);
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
    command.add_option("--threads", flags.threads, "Threads for matches and connections")->check(CLI::Range(1, 256));
    command.add_option("--rate-limit", flags.rate_limit, "Requests a second for each connection; 0 for no limit")
        ->check(CLI::Range(0, 1'000'000));
    command.add_option("--log-level", flags.log_level, "Logs go to stderr")
        ->check(CLI::IsMember({"debug", "info", "warn", "error", "off"}));
  }

  void add_check() {
    auto [command, flags] = add<Check>(app_, "check", "Report every error in a pack", "fray check mygame");
    command.add_option("DIR", flags.pack, "The folder that holds pack.json")->required();
    command.add_flag("--json", flags.json, "Print the result as JSON");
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
