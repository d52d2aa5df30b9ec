#include "fray/replay/show.hpp"

#include <fmt/core.h>

#include "exhibits.hpp"
#include "fray/support/text.hpp"
#include "fray/view/teams.hpp"
#include "replay_commands.hpp"

namespace fray::cli {
namespace {

void print(std::string_view text) { fmt::print("{}", text); }

void print_step(const replay::TimelinePointer& timeline, std::int64_t step, const Show& show) {
  replay::Cursor cursor(timeline);
  cursor.seek(step);
  const engine::World& world = cursor.battle().world();
  const std::optional<view::Viewer> viewer = view::team_or_all(world, show.team);
  if (!viewer) throw std::invalid_argument(unknown_name("team", show.team, view::seated_teams(world)));
  if (show.json) return print(state_as_json(cursor, *viewer));
  // A ledger is emptied as its turn closes, so the step's own events tell of those that it settled.
  if (viewer->sees_all) replay::show_log(timeline, step, step, [](std::string_view text) { fmt::print("{}\n", text); });
  print(show_state(cursor, *viewer));
}

}  // namespace

int run(const Show& show) {
  const replay::TimelinePointer timeline = load_timeline(show.file, show.pack);
  const std::int64_t furthest = std::max(show.step.value_or(0), show.from > 1 ? show.from : 0);
  if (furthest > timeline->steps()) {
    throw std::invalid_argument(fmt::format("there is no step {}; the last is {}", furthest, timeline->steps()));
  }
  if (show.step) {
    print_step(timeline, *show.step, show);
  } else if (show.log) {
    replay::show_log(timeline, show.from, show.to.value_or(timeline->steps()), print);
  } else {
    print(replay::show_summary(timeline));
  }
  return exit_status::success;
}

}  // namespace fray::cli
