#include "fray/simulate/simulate.hpp"

#include <fmt/core.h>

#include "fray/simulate/reports.hpp"
#include "fray/support/files.hpp"
#include "lab.hpp"

namespace fray::cli {
namespace {

struct Simulate {
  MatchFlags match;
  simulate::StudyFlags study;
  int matches = 1000;
  bool json = false;
  bool csv = false;
  std::string html;
  std::string record;
};

// Now, and not after an hour of matches.
void check_place_of_page(const std::filesystem::path& file) {
  if (is_directory(file)) throw FileError(file, "this is a folder; name a file, as in report.html");
  if (!is_directory(absolute(file).parent_path())) throw FileError(file, "its folder does not exist");
}

int run(const Simulate& flags) {
  simulate::Plan plan = flags.match.plan();
  plan.matches = flags.matches;
  plan.maps_deaths = !flags.html.empty();
  if (!flags.record.empty()) plan.record = flags.record;
  simulate::Study study = plan_study(plan, flags.study);
  if (!flags.html.empty()) check_place_of_page(flags.html);
  {
    LongRun long_run(flags.match.threads,
                     hint_of_faster_bots(study.runs[0].plan) + "Ctrl-C reports on the matches so far.");
    play_study(study, long_run.workers());
  }
  for (const simulate::Run& played : study.runs)
    warn_of_scripts(played.summary.with_script_errors, played.summary.matches, played.summary.script_error);
  if (flags.json) {
    fmt::print("{}", as_json(study));
  } else {
    fmt::print("{}", flags.csv ? as_csv(study) : as_table(study));
  }
  if (!flags.html.empty()) replace_file(flags.html, as_html(study));
  return study.runs[0].summary.matches < plan.matches ? exit_status::interrupted : exit_status::success;
}

}  // namespace

void add_simulate(const Commands& commands) {
  auto [command, flags] = commands.add<Simulate>(
      "simulate", "Let bots play a scenario many times, and report on its balance",
      {"fray simulate duel --pack mygame --matches 20 --html report.html",
       "fray simulate duel --pack mygame --matches 100 --bots basic --sweep /actors/goblin/hp=20..80:20",
       "fray simulate duel --pack mygame --matches 100 --bots basic --set /actors/goblin/hp=60 --against mygame",
       "fray simulate duel --pack mygame --matches 3 --seed 7 --record recordings"},
      run);
  add_match_flags(command, flags.match, flags.study.pack, flags.study.set);
  command.add_option("--matches", flags.matches, "How many to play")
      ->check(CLI::Range(1, simulate::limits::matches).description(""));
  add_text(command, "--sweep", flags.study.sweep, "POINTER=FROM..TO:STEP",
           "Play the same seeds with each value; also a list, A,B,C");
  add_text(command, "--against", flags.study.against, "DIR",
           "Play the same seeds with this pack, without --set, and show the differences");
  command.add_option("--bot-check", flags.study.checked_matches, "How many matches are played again with another bot")
      ->check(CLI::Range(0, simulate::limits::matches).description(""))
      ->default_str("1000, or 0 with basic bots");
  command.add_flag("--csv", flags.csv, "Print CSV")->excludes(command.add_flag("--json", flags.json, "Print JSON"));
  add_text(command, "--html", flags.html, "FILE", "Also write a page with plots");
  add_text(command, "--record", flags.record, "DIR", "Write each match's recording into this folder");
}

}  // namespace fray::cli
