#include <fmt/format.h>
#include <gmock/gmock.h>

#include "fray/replay/recorder.hpp"
#include "fray/replay/update.hpp"
#include "recordings.hpp"

namespace fray::replay {
namespace {

using engine::Action;
using engine::ActionKind;
using engine::Command;
using testing::HasSubstr;

PackPointer with_slots(std::string_view slots, int version = engine::latest_rules.version) {
  const std::string text = fmt::format(R"({{
    "format": 1, "name": "slots",
    "skills": {{"mend": {{"cancellable": true, "effects": [{{"heal": 3}}]}}, "burn": {{"cancellable": true, "effects": [{{"damage": 5}}]}}}},
    "actors": {{"hero": {{"hp": 50, "skills": [{}]}}, "post": {{"hp": 5}}}},
    "scenarios": {{
      "turns": {{"spawns": [{{"actor": "hero", "team": "blue", "seat": 0}}, {{"actor": "post", "team": "red"}}]}},
      "clock": {{"tick_rate": 10, "spawns": [{{"actor": "hero", "team": "blue", "seat": 0}}, {{"actor": "post", "team": "red"}}]}}
    }}}})",
                                       slots);
  return content::load_pack({{"pack.json", text}}, "slots", engine::rules_of_version(version));
}

std::string recorded(int version, const std::string& scenario, const std::vector<engine::Input>& inputs) {
  Recorder recorder({with_slots(R"("mend", "burn")", version), scenario, "1"}, "SLOTS");
  EXPECT_FALSE(recorder.apply(engine::Start{}));
  for (const engine::Input& input : inputs) EXPECT_FALSE(recorder.apply(input));
  return std::move(recorder).finish();
}

Updated updated(const std::string& recording, std::string_view slots) {
  std::istringstream in(recording);
  return update(in, with_slots(slots));
}

engine::Hp hp_at_end(const std::string& recording, const PackPointer& pack = nullptr) {
  std::istringstream in(recording);
  Cursor cursor(read_timeline(in, pack));
  EXPECT_EQ(cursor.timeline()->warning(), "");
  cursor.seek(cursor.timeline()->steps());
  return cursor.battle().world().entities.front().actor().ledger.hp();
}

std::vector<engine::Input> burn_and_take_back_a_mend() {
  return {Command{.action = Action::cast(1)}, Command{.action = Action::cast(0)}, Command{.action = Action::cancel(0)}};
}

TEST(SkillNames, UpdatingUnderReorderedSlotsCastsAndCancelsTheSameSkills) {
  for (const int version : {1, 2}) {
    const Updated result = updated(recorded(version, "turns", burn_and_take_back_a_mend()), R"("burn", "mend")");
    EXPECT_EQ(result.refusal, "");
    EXPECT_THAT(result.recording, HasSubstr(R"({"kind":"cancel","slot":1},"skills":["mend"])"));
    EXPECT_EQ(hp_at_end(result.recording), 45);
  }
}

TEST(SkillNames, WatchingUnderReorderedSlotsShowsWhatWasMeant) {
  EXPECT_EQ(hp_at_end(recorded(2, "turns", burn_and_take_back_a_mend()), with_slots(R"("burn", "mend")")), 45);
}

TEST(SkillNames, AHeldSkillIsFoundToo) {
  const std::string recording =
      recorded(2, "clock", {Command{.action = {.kind = ActionKind::hold, .slots = {1}}}, engine::Advance{5}});
  EXPECT_EQ(hp_at_end(recording), 45);
  EXPECT_EQ(hp_at_end(updated(recording, R"("burn", "mend")").recording), 45);
}

TEST(SkillNames, ASkillThatIsGoneIsRefusedAndNoOtherIsCastInItsPlace) {
  const Updated result = updated(recorded(2, "turns", {Command{.action = Action::cast(0)}}), R"("burn")");
  EXPECT_THAT(result.refusal, HasSubstr("(seat 0 casts mend) no longer applies: that actor no longer has that skill"));
  EXPECT_EQ(hp_at_end(result.recording), 50);
}

}  // namespace
}  // namespace fray::replay
