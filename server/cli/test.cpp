#include <fmt/core.h>

#include "checks.hpp"
#include "commands.hpp"
#include "fray/replay/limits.hpp"
#include "fray/replay/scripted/script.hpp"
#include "fray/support/characters.hpp"
#include "fray/support/files.hpp"
#include "recordings.hpp"

namespace fray::cli {
namespace {

namespace fs = std::filesystem;

struct Test {
  std::string pack;
  std::string filter;
  std::string record;
  Reporting reporting;
};

// `duel-a-blow-kills.fray`, from the test's file and name.
fs::path recording_name(const fs::path& script, const std::string& test) {
  constexpr std::size_t longest_bytes = 200;
  std::string name;
  for (const unsigned char letter : fs::path(script).replace_extension().string() + '-' + test) {
    const bool is_kept = std::isalnum(letter) != 0 || letter >= 0x80;
    if (is_kept || !name.ends_with('-')) name += is_kept ? static_cast<char>(letter) : '-';
  }
  return std::string(cut_to_bytes(name, longest_bytes)) + ".fray";
}

int run(const Test& test) {
  const auto pack = content::load_pack(test.pack);
  const fs::path folder =
      (fs::is_directory(test.pack) ? fs::path(test.pack) : fs::path(test.pack).parent_path()) / "tests";
  const std::vector<fs::path> files =
      is_directory(folder) ? files_under(folder, {".json", ".jsonc", ".fray"}) : std::vector<fs::path>();
  if (files.empty()) throw FileError(folder, "no scripted tests (*.json) or recordings (*.fray) found");
  if (!test.record.empty()) fs::create_directories(test.record);

  const auto recordings = test.record.empty() ? replay::Recordings::dropped : replay::Recordings::kept;
  const auto check = [&](const fs::path& file) {
    const bool is_chosen = file.lexically_relative(folder).string().find(test.filter) != std::string::npos;
    if (has_extension(file, ".fray")) return is_chosen ? std::vector{verify_file(file, pack)} : std::vector<Checked>();
    std::vector<Checked> checks;
    const std::string text = read_file(file, replay::limits::script_bytes + 1);
    for (replay::TestResult& result : replay::run_script(file, text, pack, is_chosen ? "" : test.filter, recordings)) {
      if (!test.record.empty() && result.has_position)
        result.printed.emplace_back("not recorded, since it starts from a position");
      if (!result.recording.empty()) {
        replace_file(test.record / recording_name(file.lexically_relative(folder), result.name), result.recording);
      }
      checks.push_back({file, std::move(result.name), std::move(result.report), std::move(result.printed)});
    }
    return checks;
  };
  return run_checks(files, check, test.reporting);
}

}  // namespace

void add_test(const Commands& commands) {
  auto [command, flags] =
      commands.add<Test>("test", "Run the scripted tests and recordings in a pack's tests folder",
                         {"fray test mygame", "fray test mygame --filter duel --junit report.xml"}, run);
  command.add_option("PACK", flags.pack, "The folder that holds pack.json")->required();
  command.add_option("--filter", flags.filter, "Only the tests and files with this in their names");
  command.add_option("--record", flags.record, "Keep each scripted test's match here")->type_name("DIR");
  add_reporting(command, flags.reporting);
}

}  // namespace fray::cli
