#include <fmt/core.h>
#include <unistd.h>

#include "fray/simulate/tune/reports.hpp"
#include "fray/support/text.hpp"
#include "lab.hpp"

namespace fray::cli {
namespace {

struct Tune {
  MatchFlags match;
  simulate::TuningFlags tuning;
  bool json = false;
};

// A patch quotes the pack's files. It must be exact in a pipe, and must not steer a terminal.
void print_report(const std::string& report) {
  if (isatty(STDOUT_FILENO) == 0) return fmt::print("{}", report);
  for (const std::string_view line : split_lines(report))
    fmt::print("{}\n", has_control_characters(line) ? printable(line) : std::string(line));
}

int run(const Tune& flags) {
  simulate::Tuning tuning = plan_tuning(flags.match.plan(), flags.tuning);
  {
    LongRun long_run(flags.match.threads, hint_of_faster_bots(tuning.plan) + "Ctrl-C prints the best changes so far.");
    run_tuning(tuning, long_run.workers(), [&](const std::string& line) { long_run.say(line); });
  }
  int matches = 0;
  for (const auto& [stage, played] : tuning.played) matches += played;
  warn_of_scripts(tuning.with_script_errors, matches, tuning.script_error);
  print_report(flags.json ? as_json(tuning) : as_text(tuning));
  if (LongRun::was_interrupted()) return exit_status::interrupted;
  const bool is_met = meets_all_targets(tuning);
  // The report often goes straight to a file, or to `git apply`.
  if (!is_met && isatty(STDOUT_FILENO) == 0) fmt::print(stderr, "fray: not every target is met; see the report\n");
  return is_met ? exit_status::success : exit_status::check_failed;
}

}  // namespace

void add_tune(const Commands& commands) {
  auto [command, flags] =
      commands.add<Tune>("tune", "Search for the fewest and smallest changes that give a pack the win rates you want",
                         {"fray tune duel --pack mygame --bots basic --vary /actors/goblin/hp=20..150 --target "
                          "team:heroes=40..70 --budget 400"},
                         run);
  add_match_flags(command, flags.match, flags.tuning.pack, flags.tuning.set);
  add_repeated(command, "--vary", flags.tuning.vary, "POINTER=FROM..TO:STEP", "A number that may change; may repeat")
      ->required();
  add_repeated(command, "--target", flags.tuning.targets, "WHO=LOW..HIGH",
               "In percent, for team:A, class:A, matchup:A,B, teams, classes or matchups; may repeat")
      ->required();
  command.add_option("--budget", flags.tuning.budget, "The most matches to play, with those that confirm the result")
      ->check(CLI::Range(1, simulate::limits::budget).description(""));
  command.add_option("--scout", flags.tuning.scouting, "Matches of basic bots that first show what each number does")
      ->check(CLI::Range(0, simulate::limits::budget).description(""))
      ->default_str("10 times the budget, if the bots search");
  command.add_flag("--json", flags.json, "Print JSON");
}

}  // namespace fray::cli
