#include "checks.hpp"
#include "commands.hpp"
#include "fray/support/files.hpp"
#include "recordings.hpp"

namespace fray::cli {
namespace {

struct Verify {
  std::vector<std::string> paths;
  std::string pack;
  bool outcomes = false;
  Reporting reporting;
};

int run(const Verify& verify) {
  const auto pack = verify.pack.empty() ? nullptr : content::load_pack(verify.pack);
  const auto check = [&](const std::filesystem::path& file) {
    if (!verify.outcomes) return std::vector{verify_file(file, pack)};
    std::ifstream in = open_file(file);
    return std::vector<Checked>{{file, "", replay::verify_outcome(in, pack)}};
  };
  return run_checks(find_recordings(verify.paths), check, verify.reporting);
}

}  // namespace

void add_verify(const Commands& commands) {
  auto [command, flags] = commands.add<Verify>(
      "verify", "Play recordings again and compare every step",
      {"fray replay verify boss.fray", "fray replay verify recordings --pack mygame --junit report.xml"}, run);
  command.add_option("PATH", flags.paths, "Recordings, or folders with *.fray files")->required()->default_str("");
  command.add_option("--pack", flags.pack, "Use this pack in place of the recorded one")->type_name("DIR");
  command.add_flag("--outcomes", flags.outcomes,
                   "Compare only who wins, with bots in place of inputs that no longer apply");
  add_reporting(command, flags.reporting);
}

}  // namespace fray::cli
