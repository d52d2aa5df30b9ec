#include <gmock/gmock.h>

#include "fray/replay/scripted/script.hpp"
#include "fray/replay/show.hpp"
#include "fray/replay/update.hpp"
#include "recordings.hpp"

namespace fray::replay {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

PackPointer sides() { return content::load_pack(kit::source_path("tests/replay/sides")); }

std::string recording_of(const std::string& script, std::string_view filter = "") {
  const TestResult result = run_script("turns.json", script, sides(), filter).at(0);
  EXPECT_EQ(result.report.result, Report::Result::passed) << result.report.reason;
  return result.recording;
}

std::string scripted(std::string_view name) {
  return recording_of(kit::read_whole(kit::source_path("tests/replay/sides/tests/turns.json")), name);
}

std::string played_by_bots(const std::string& scenario) {
  return recording_of(R"({"name": "bots", "steps": [{"bots": 1000, "events": ["finished"]}], "scenario": ")" +
                      scenario + "\"}");
}

TimelinePointer timeline_from(const std::string& recording) {
  std::istringstream in(recording);
  return read_timeline(in);
}

std::string log_of(const std::string& recording) {
  const TimelinePointer timeline = timeline_from(recording);
  std::string log;
  show_log(timeline, 1, timeline->steps(), [&](std::string_view text) { log += text; });
  return log;
}

std::string state_after(const std::string& recording, int step, view::Viewer viewer = view::omniscient) {
  Cursor cursor(timeline_from(recording));
  cursor.seek(step);
  return show_state(cursor, viewer);
}

Updated updated_with(const std::string& recording, std::string_view old, std::string_view with) {
  content::Files files = sides()->files;
  files["pack.json"] = replaced(files["pack.json"], old, with);
  std::istringstream in(recording);
  return update(in, content::load_pack(files, "sides"));
}

TEST(TurnModes, RecordingsVerifyAndEveryStepCanBeRestored) {
  for (const std::string& recording :
       {scripted("march"), scripted("fallen"), played_by_bots("field"), played_by_bots("wilds")}) {
    EXPECT_EQ(verified(recording).result, Report::Result::passed) << verified(recording).reason;
    const TimelinePointer timeline = timeline_from(recording);
    for (Cursor cursor(timeline); !cursor.at_end();) {
      engine::Battle restored = engine::Battle::restore(cursor.battle().world().setup, cursor.battle().save());
      cursor.advance();
      ASSERT_FALSE(restored.apply(timeline->input(cursor.step()), timeline->facts(cursor.step())));
      ASSERT_EQ(restored.digest(), cursor.battle().digest()) << "step " << cursor.step();
    }
  }
}

TEST(TurnModes, TheLogTellsOfMarchesAndSealedChoices) {
  EXPECT_THAT(log_of(scripted("march")),
              AllOf(HasSubstr("seat 0 marches to [2,0]\n"), HasSubstr("seat 0 takes back the march\n")));
  EXPECT_THAT(log_of(scripted("fallen")),
              AllOf(HasSubstr("seat 1 casts bite at #1 (sealed)\n"), HasSubstr("seat 1 withdraws\n")));
}

TEST(TurnModes, AStateShowsThePhaseTheTerrainAndWhoHasYetToChoose) {
  EXPECT_THAT(state_after(scripted("march"), 1),
              AllOf(HasSubstr("round 1, blue's phase, seat 0's turn\n"), HasSubstr("k.TT..%..r"),
                    HasSubstr("% embers, T forest, ^ peak\n")));
  const std::string duel = scripted("fallen");
  EXPECT_THAT(state_after(duel, 1), HasSubstr("round 1, the turns of seats 0, 1\n"));
  EXPECT_THAT(state_after(duel, 2), HasSubstr("round 1, seat 0's turn\nseat 1 has sealed {"));
  EXPECT_THAT(state_after(duel, 3), Not(HasSubstr("sealed")));
}

TEST(TurnModes, AnUpdateKeepsMarchesAndFindsSealedSkillsByName) {
  const Updated field = updated_with(scripted("march"), R"({"damage": 1})", R"({"damage": 2})");
  EXPECT_EQ(std::pair(field.first_change, field.refusal), std::pair(field.outcomes.now.steps, std::string()));

  const Updated duel =
      updated_with(scripted("fallen"), R"(80, "skills": ["bite", "dart"])", R"(80, "skills": ["dart", "bite"])");
  EXPECT_EQ(duel.refusal, "");
  EXPECT_EQ(verified(duel.recording).result, Report::Result::passed);
  EXPECT_THAT(log_of(duel.recording), HasSubstr("step 4 (tick 1), seat 1 casts dart"));
}

TEST(TurnModes, AnUpdateStopsAtAMarchThatIsNowTooDear) {
  EXPECT_THAT(updated_with(scripted("march"), R"("cost": 2)", R"("cost": 3)").refusal,
              HasSubstr("step 2 (seat 0 marches to [2,0]) no longer applies"));
}

}  // namespace
}  // namespace fray::replay
