#include "export.hpp"

#include <fmt/core.h>

#include "commands.hpp"
#include "config.hpp"
#include "fray/host/base/random.hpp"
#include "fray/host/match/archive.hpp"
#include "fray/support/files.hpp"
#include "fray/support/text.hpp"
#include "serve.hpp"

namespace fray::cli {
namespace {

struct Export {
  std::string match;
  std::string store = default_store;
  std::string output;
};

void refuse_to_replace_store(const std::string& output, const std::string& store) {
  for (const char* part : {"", "-wal", "-shm"}) {
    std::error_code absent;
    if (std::filesystem::equivalent(output, store + part, absent))
      throw FileError(output, "this file is part of the store");
  }
}

int run(const Export& request) {
  const std::string match = host::tidy_code(request.match);
  const std::string recording = stored_recording(request.store, request.match);
  if (request.output == "-") {
    fmt::print("{}", recording);
    return exit_status::success;
  }
  const std::string output = request.output.empty() ? match + ".fray" : request.output;
  refuse_to_replace_store(output, request.store);
  replace_file(output, recording);
  fmt::print("wrote {}\n", printable(output));
  return exit_status::success;
}

}  // namespace

std::string stored_recording(const std::string& store, const std::string& code) {
  auto recording = host::export_recording(*open_store(store, store::Access::read), host::tidy_code(code));
  if (!recording) throw FileError(store::describe(store), fmt::format("there is no match {}", quote(code)));
  return std::move(*recording);
}

void add_export(const Commands& commands) {
  auto [command, flags] = commands.add<Export>(
      "export", "Write a match's recording, even while it is being played",
      {"fray export K7Q2M9XA -o boss.fray", "fray export K7Q2M9XA --store /var/lib/fray/fray.db -o -"}, run);
  command.add_option("MATCH", flags.match, "The match's code")->required();
  command.add_option("--store", flags.store, "The server's SQLite file or postgres:// URL")
      ->type_name("STORE")
      ->envname(variable_for("store"));
  command.add_option("-o,--output", flags.output, "MATCH.fray by default; - for stdout")->type_name("FILE");
}

}  // namespace fray::cli
