#include <fmt/core.h>

#include "commands.hpp"
#include "config.hpp"
#include "fray/store/store.hpp"
#include "fray/support/text.hpp"
#include "serve.hpp"

namespace fray::cli {
namespace {

struct Backup {
  std::string store = default_store;
  std::string output;
};

int run(const Backup& backup) {
  store::back_up(backup.store, backup.output);
  fmt::print("wrote {}\n", printable(backup.output));
  return exit_status::success;
}

}  // namespace

void add_backup(const Commands& commands) {
  auto [command, flags] = commands.add<Backup>("backup", "Copy a store, even while its server runs",
                                               {"fray backup --store fray.db -o monday.db"}, run);
  command.add_option("--store", flags.store, "The server's SQLite file")
      ->type_name("STORE")
      ->envname(variable_for("store"));
  command.add_option("-o,--output", flags.output, "A file that does not exist yet")->type_name("FILE")->required();
}

}  // namespace fray::cli
