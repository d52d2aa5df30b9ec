#include <fmt/core.h>

#include "commands.hpp"
#include "fray/store/store.hpp"
#include "fray/support/text.hpp"

namespace fray::cli {

int run(const Backup& backup) {
  store::back_up(backup.store, backup.output);
  fmt::print("wrote {}\n", printable(backup.output));
  return exit_status::success;
}

}  // namespace fray::cli
