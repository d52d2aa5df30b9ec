#include <csignal>
#include <cstdio>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "commands.hpp"
#include "fray/content/problems.hpp"
#include "fray/engine/model/types.hpp"
#include "fray/protocol/requests.hpp"
#include "fray/replay/format.hpp"

namespace fray::cli {
namespace {

std::string footer_of(Commands::Examples examples) {
  return fmt::format("Examples:\n  {}", fmt::join(examples, "\n  "));
}

void add_subcommands(const Commands& commands) {
  add_serve(commands);
  add_admin(commands);
  add_new(commands);
  add_check(commands);
  add_simulate(commands);
  add_tune(commands);
  add_load(commands);
  add_test(commands);
  add_export(commands);
  add_backup(commands);
  add_restore(commands);
  add_migrate(commands);
  const Commands replay = commands.add_group("replay", "Work with recordings", {"fray replay verify boss.fray"});
  add_verify(replay);
  add_update(replay);
  add_cut(replay);
  add_show(replay);
  add_diff(replay);
  add_watch(replay);
}

int run_command_line(int argc, char** argv) {
  CLI::App app("Fray, a deterministic battle server", "fray");
  app.set_version_flag(
      "--version", fmt::format("fray {}\nprotocol {}\nrules {}\nrecording format {}", FRAY_VERSION, protocol::version,
                               engine::latest_rules.version, replay::format_version));
  app.require_subcommand(1);
  app.footer(footer_of({"fray serve", "fray new crypt", "fray replay --help"}));
  std::function<int()> chosen;
  add_subcommands(Commands(app, chosen));
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? exit_status::success : exit_status::job_failed;
  }
  return chosen();
}

}  // namespace

CLI::App& Commands::describe(const char* name, const char* purpose, Examples examples) const {
  CLI::App& command = *parent_->add_subcommand(name, purpose)->footer(footer_of(examples));
  command.option_defaults()->always_capture_default();
  return command;
}

}  // namespace fray::cli

int main(int argc, char** argv) {
  namespace exit_status = fray::cli::exit_status;
  // A write past the file size limit then fails as on a full disk, and does not end the program.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const int status = fray::cli::run_command_line(argc, argv);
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
