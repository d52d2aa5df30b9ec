#include <fmt/core.h>

#include "commands.hpp"
#include "fray/store/store.hpp"
#include "fray/support/text.hpp"
#include "serve.hpp"

namespace fray::cli {
namespace {

struct Migrate {
  std::string store = default_store;
  std::string to;
};

int run(const Migrate& migrate) {
  const store::Moved moved = store::move_store(migrate.store, migrate.to);
  fmt::print("copied to {}; matches: {}, steps: {}\n", store::describe(migrate.to), moved.matches, moved.steps);
  for (const std::string& match : moved.damaged) {
    fmt::print(stderr, "fray: match {} is damaged, and was left out\n", quote(match));
  }
  return moved.damaged.empty() ? exit_status::success : exit_status::check_failed;
}

}  // namespace

void add_migrate(const Commands& commands) {
  auto [command, flags] = commands.add<Migrate>("migrate", "Copy an SQLite store into PostgreSQL, for a cluster",
                                                {"fray migrate --store fray.db --to postgres://fray@db/fray"}, run);
  command.add_option("--store", flags.store, "The SQLite file of a server that has stopped")->type_name("FILE");
  command.add_option("--to", flags.to, "A database that holds no matches")->type_name("URL")->required();
}

}  // namespace fray::cli
