#include "fray/replay/timeline.hpp"

#include <fstream>

#include <gmock/gmock.h>

#include "fray/kit/paths.hpp"
#include "fray/replay/show.hpp"
#include "fray/view/teams.hpp"

namespace fray::replay {
namespace {

TimelinePointer endless_wait(std::int64_t steps, std::size_t budget_bytes = limits::keyframe_bytes) {
  TimelineBuilder builder({content::load_pack(kit::source_path("server/packs/primer")), "shrine", "1"}, budget_bytes);
  builder.add({engine::Start{}}, {});
  for (std::int64_t step = 2; step <= steps; ++step) builder.add({engine::Command{}}, {});
  return std::move(builder).finish();
}

int moves_to(Cursor& cursor, std::int64_t step) {
  int moves = 0;
  while (cursor.approach(step)) ++moves;
  EXPECT_EQ(cursor.step(), step);
  EXPECT_EQ(cursor.battle().world().tick, (10 * step) - 9);
  return moves;
}

std::string every_view(const Cursor& cursor) {
  std::string states = state_as_json(cursor, view::omniscient);
  const engine::World& world = cursor.battle().world();
  for (const std::string_view team : view::seated_teams(world))
    states += state_as_json(cursor, view::team_or_all(world, team).value());
  return states;
}

TEST(Timeline, AnySeekInAHundredThousandStepsPlaysOnlyAFew) {
  Cursor cursor(endless_wait(100'000));
  for (const std::int64_t step : {100'000, 99'999, 1, 50'001, 50'000, 77'777, 199})
    EXPECT_LE(moves_to(cursor, step), 201);
  EXPECT_EQ(moves_to(cursor, 200), 1);
}

TEST(Timeline, KeyframesThinOutToStayWithinTheirBudget) {
  constexpr std::int64_t steps = 5000;
  constexpr std::size_t inputs_bytes = steps * sizeof(engine::Input);
  const std::size_t budget = (endless_wait(steps)->bytes() - inputs_bytes) / 5;
  Cursor cursor(endless_wait(steps, budget));
  EXPECT_LE(cursor.timeline()->bytes() - inputs_bytes, budget);
  for (const std::int64_t step : {4999, 2, 2500}) EXPECT_LT(moves_to(cursor, step), steps / 2);
}

TEST(Timeline, SeekingBackShowsEachTeamWhatPlayingForwardDid) {
  int recordings = 0;
  for (const auto& entry : std::filesystem::directory_iterator(kit::source_path("tests/replays/gamut"))) {
    std::ifstream in(entry.path(), std::ios::binary);
    Cursor cursor(read_timeline(in));
    std::vector<std::string> seen{every_view(cursor)};
    for (; !cursor.at_end(); seen.push_back(every_view(cursor))) cursor.advance();
    for (std::int64_t step = cursor.step() - 1; step >= 0; step -= 11) {
      cursor.seek(step);
      ASSERT_EQ(every_view(cursor), seen[step]) << entry.path() << " at step " << step;
    }
    ++recordings;
  }
  EXPECT_GT(recordings, 0);
}

}  // namespace
}  // namespace fray::replay
