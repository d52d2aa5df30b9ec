#include "fray/replay/cut/cut.hpp"

#include <fmt/core.h>

#include "commands.hpp"
#include "fray/support/files.hpp"
#include "fray/support/text.hpp"
#include "recordings.hpp"
#include "timelines.hpp"

namespace fray::cli {
namespace {

struct CutFlags {
  std::string file;
  std::string store;
  std::string pack;
  std::optional<std::int64_t> at;
  std::optional<std::int64_t> to;
  std::optional<std::size_t> mark;
  std::string name;
  bool whole = false;
  std::string output = "-";
};

replay::CutPlan plan_of_cut(const CutFlags& flags, const replay::TimelinePointer& timeline) {
  replay::CutPlan plan;
  if (flags.mark) {
    const std::vector<replay::Mark>& marks = timeline->marks();
    if (*flags.mark > marks.size())
      throw FileError(flags.file, fmt::format("there is no mark {}; this match has {}", *flags.mark, marks.size()));
    plan = plan_for(marks.at(*flags.mark - 1), timeline);
  }
  if (flags.at) plan.at = *flags.at;
  if (flags.to) plan.to = flags.to;
  if (!flags.name.empty()) plan.name = flags.name;
  plan.is_whole = flags.whole;
  return plan;
}

void check_name_of_test(const CutFlags& flags) {
  const std::filesystem::path output = flags.output;
  if (!has_extension(output, ".json") && !has_extension(output, ".jsonc"))
    throw FileError(output, "fray test runs only files whose names end in .json");
  std::error_code absent;
  if (output.filename() == "pack.json" || equivalent(output, flags.store.empty() ? flags.file : flags.store, absent))
    throw FileError(output, "-o takes the name of a test to write, such as mygame/tests/boss.json");
}

int run(const CutFlags& flags) {
  if (!flags.at && !flags.mark) throw std::invalid_argument("say where to cut, with --at STEP or --mark N");
  if (flags.output != "-") check_name_of_test(flags);
  const replay::TimelinePointer timeline = load_timeline(flags.file, flags.store, flags.pack);
  const replay::Cut cut = replay::cut(timeline, plan_of_cut(flags, timeline));
  if (flags.output == "-") {
    fmt::print("{}", cut.text);
  } else {
    const std::filesystem::path folder = std::filesystem::path(flags.output).parent_path();
    if (!folder.empty()) create_directories(folder);
    replace_file(flags.output, cut.text);
    fmt::print("wrote {}: from the position after step {} to step {}\n", printable(flags.output), cut.from, cut.to);
    if (cut.entities_left_out > 0)
      fmt::print("  it leaves out {} of the entities, which made no difference; --whole keeps them\n",
                 cut.entities_left_out);
  }
  if (cut.failure.empty()) return exit_status::success;
  fmt::print(stderr, "warning: under the same pack and the latest rules, this test {}\n", cut.failure);
  return exit_status::check_failed;
}

}  // namespace

void add_cut(const Commands& commands) {
  auto [command, flags] = commands.add<CutFlags>(
      "cut", "Write a scripted test that starts at a step of a recording",
      {"fray replay cut boss.fray --at 3 -o mygame/tests/boss.json", "fray replay cut boss.fray --at 2 --to 4 --whole"},
      run);
  const CLI::Validator step = CLI::Range(0, 1'000'000'000).description("");
  command.add_option("FILE", flags.file, "A recording or, with --store, a match's code")->required();
  command.add_option("--at", flags.at, "Start after this step, and expect what happened next")
      ->check(step)
      ->type_name("STEP");
  command.add_option("--to", flags.to, "The last step to expect; a few steps on by default")
      ->check(step)
      ->type_name("STEP");
  command.add_option("--mark", flags.mark, "Expect the steps that led up to a player's mark, counted from 1")
      ->check(CLI::Range(1, 1'000'000'000).description(""))
      ->type_name("N");
  command.add_option("-o,--output", flags.output, "The test to write; - for stdout")->type_name("FILE");
  command.add_option("--name", flags.name, "The test's name");
  command.add_flag("--whole", flags.whole, "Keep what made no difference to those steps too");
  command.add_option("--store", flags.store, "Take the match from this SQLite file or postgres:// URL")
      ->type_name("STORE");
  command.add_option("--pack", flags.pack, "Play its inputs under this pack")->type_name("DIR");
}

}  // namespace fray::cli
