#include "fray/replay/show.hpp"

#include <fmt/core.h>

#include "commands.hpp"
#include "fray/support/text.hpp"
#include "fray/view/teams.hpp"
#include "timelines.hpp"

namespace fray::cli {
namespace {

struct Show {
  std::string file;
  std::string store;
  std::string pack;
  bool log = false;
  std::int64_t from = 1;
  std::optional<std::int64_t> to;
  std::optional<std::int64_t> step;
  std::string team;
  bool json = false;
};

void print_text(std::string_view text) { fmt::print("{}", text); }

void print_step(const replay::TimelinePointer& timeline, std::int64_t step, const Show& show) {
  replay::Cursor cursor(timeline);
  cursor.seek(step);
  const engine::World& world = cursor.battle().world();
  const std::optional<view::Viewer> viewer = view::team_or_all(world, show.team);
  if (!viewer) throw std::invalid_argument(unknown_name("team", show.team, view::seated_teams(world)));
  if (show.json) return print_text(state_as_json(cursor, *viewer));
  // A ledger is emptied as its turn closes, so the step's own events tell of those that it settled.
  if (viewer->sees_all) replay::show_log(timeline, step, step, [](std::string_view text) { fmt::print("{}\n", text); });
  print_text(show_state(cursor, *viewer));
}

int run(const Show& show) {
  const replay::TimelinePointer timeline = load_timeline(show.file, show.store, show.pack);
  const std::int64_t furthest = std::max(show.step.value_or(0), show.from > 1 ? show.from : 0);
  if (furthest > timeline->steps()) {
    throw std::invalid_argument(fmt::format("there is no step {}; the last is {}", furthest, timeline->steps()));
  }
  if (show.step) {
    print_step(timeline, *show.step, show);
  } else if (show.log) {
    replay::show_log(timeline, show.from, show.to.value_or(timeline->steps()), print_text);
  } else {
    print_text(replay::show_summary(timeline));
  }
  return exit_status::success;
}

}  // namespace

void add_show(const Commands& commands) {
  auto [command, flags] =
      commands.add<Show>("show", "Print a recording's summary, its log or one step",
                         {"fray replay show boss.fray --log --from 3", "fray replay show boss.fray --step 4"}, run);
  const CLI::Validator count = CLI::Range(0, 1'000'000'000).description("");
  command.add_option("FILE", flags.file, "A recording or, with --store, a match's code")->required();
  command.add_option("--store", flags.store, "Take the match from this SQLite file or postgres:// URL")
      ->type_name("STORE");
  command.add_option("--pack", flags.pack, "Play its inputs under this pack")->type_name("DIR");
  CLI::Option* log = command.add_flag("--log", flags.log, "Every step and what it caused");
  command.add_option("--from", flags.from, "The log's first step")->check(count)->needs(log);
  command.add_option("--to", flags.to, "Its last")->check(count)->needs(log);
  CLI::Option* step =
      command.add_option("--step", flags.step, "The map and the ledgers after this step")->check(count)->excludes(log);
  command.add_option("--team", flags.team, "Only what this team knew then")->needs(step);
  command.add_flag("--json", flags.json, "That state as JSON")->needs(step);
}

}  // namespace fray::cli
