// Another Lua is stood in for by the same pack with scripts that do half or twice the work.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "fray/replay/reader.hpp"
#include "fray/replay/recorder.hpp"
#include "fray/replay/update.hpp"
#include "recordings.hpp"

namespace fray::replay {
namespace {

using engine::Action;
using engine::Command;
using engine::Input;
using testing::HasSubstr;
using testing::Not;
using Result = Report::Result;

constexpr const char* pack_json = R"({
  "format": 1, "name": "facts", "scripts": ["it.lua"],
  "skills": {
    "jab": {"cancellable": true, "target": "enemy", "effects": [{"damage": 1}]},
    "guard": {"cancellable": true, "effects": [{"heal": 1}]},
    "heavy": {"cost": 0, "effects": [{"script": "it.heavy"}]},
    "light": {"cost": 0, "effects": [{"script": "it.light"}]}
  },
  "statuses": {"wary": {"on_hurt": [{"script": "it.heavy"}]}},
  "actors": {
    "hero": {"hp": 50, "skills": ["jab", "guard", "heavy", "light"]},
    "post": {"hp": 50, "traits": ["wary"]},
    "thinker": {"hp": 50, "ai": {"script": "it.think"}}
  },
  "scenarios": {
    "post": {"spawns": [{"actor": "hero", "team": "blue", "seat": 0}, {"actor": "post", "team": "red"}]},
    "crowd": {"spawns": [{"actor": "hero", "team": "blue", "seat": 0}, {"actor": "thinker", "team": "red", "count": 9}]},
    "cave": {"floors": [{"generate": {"size": [16, 16], "script": "it.dig"}}],
             "spawns": [{"actor": "hero", "team": "blue", "seat": 0, "at": "start"}, {"actor": "post", "team": "red", "at": "exit"}]}
  }
})";

// At 100 percent, `heavy` and `dig` need a little more than their budgets, and five thinkers fill a step.
PackPointer pack_at(int percent, int version = engine::latest_rules.version) {
  const std::string lua = fmt::format(R"(
    local function spin(thousands) for _ = 1, thousands * 10 * {} do end end
    return {{
      heavy = function(effect) spin(600) fray.apply(effect.user, {{heal = 1}}) end,
      light = function(effect) fray.apply(effect.user, {{heal = 1}}) end,
      think = function() spin(70) end,
      dig = function(width, height)
        spin(2400)
        local rows = {{}}
        for y = 1, height do rows[y] = ("."):rep(width) end
        return rows
      end}})",
                                      percent);
  return content::load_pack({{"pack.json", pack_json}, {"it.lua", lua}}, "facts", engine::rules_of_version(version));
}

Command now(Action action) { return {.action = std::move(action)}; }
Command queued(Action action) { return {.action = std::move(action), .queue = true}; }
Action jab() { return {.kind = engine::ActionKind::cast, .slot = 0, .target = engine::EntityId{2}}; }

Recorder played(const PackPointer& pack, const std::string& scenario, const std::vector<Input>& inputs) {
  Recorder recorder({pack, scenario, "1"}, "FACTS");
  const auto play = [&](const Input& input) {
    EXPECT_FALSE(recorder.apply(input));
    while (recorder.battle().needs_advance()) EXPECT_FALSE(recorder.apply(engine::Advance{}));
  };
  play(engine::Start{});
  for (const Input& input : inputs) play(input);
  return recorder;
}

std::string recorded(const PackPointer& pack, const std::string& scenario, const std::vector<Input>& inputs = {}) {
  return played(pack, scenario, inputs).finish();
}

// Whether it gives the recorded digests on a machine that counts its scripts' work so.
bool replays_at(int percent, const std::string& recording) {
  std::istringstream in(recording);
  Reader reader(in);
  Origin origin = reader.origin();
  origin.pack = pack_at(percent, origin.pack->rules->ruleset.version);
  engine::Battle battle(origin.setup());
  while (auto step = reader.next()) {
    if (play_again(battle, *step) || battle.digest() != step->digest()) return false;
  }
  return true;
}

TEST(Facts, AnEditThatMakesAScriptRunOutOrMendsThatIsADivergence) {
  const std::string finished = recorded(pack_at(50), "post", {now(jab())});
  EXPECT_EQ(verified(finished, pack_at(60)).result, Result::passed);
  EXPECT_THAT(verified(finished, pack_at(100)).reason, HasSubstr("used up their budget"));

  const std::string ran_out = recorded(pack_at(100), "post", {now(jab())});
  EXPECT_EQ(verified(ran_out, pack_at(50)).result, Result::diverged);
  std::istringstream in(ran_out);
  EXPECT_EQ(update(in, pack_at(50)).recording, finished);
}

TEST(Facts, UpdatingKeepsAnInputThatCameInTheMiddleOfALongRun) {
  Recorder recorder({pack_at(100, 1), "crowd", "1"}, "FACTS");
  for (const Input& input : std::vector<Input>{engine::Start{}, queued(Action::wait()), engine::Resign{}}) {
    ASSERT_FALSE(recorder.apply(input));
  }
  std::istringstream in(std::move(recorder).finish());
  const Updated updated = update(in, nullptr);
  EXPECT_EQ(std::pair(updated.outcomes.now.steps, updated.first_change), std::pair(std::int64_t{3}, std::int64_t{0}));
}

TEST(Facts, AStepIsCutWhereItWasRecordedWhateverTheWorkNowCounts) {
  const std::string recording = recorded(pack_at(100), "crowd");
  EXPECT_THAT(recording, HasSubstr(R"({"type":"start","cut":5})"));
  for (const int percent : {1, 50, 200}) EXPECT_TRUE(replays_at(percent, recording));

  // Version 1 records no facts, and so does not have this.
  EXPECT_FALSE(replays_at(50, recorded(pack_at(100, 1), "crowd")));
}

TEST(Facts, AStepThatWasNotCutIsNotCutInItsReplayUnlessItTakesFarMore) {
  const std::string recording = recorded(pack_at(40), "crowd");
  EXPECT_THAT(recording, Not(HasSubstr(R"("cut":)")));
  EXPECT_TRUE(replays_at(100, recording));
  EXPECT_FALSE(replays_at(400, recording));
}

TEST(Facts, AScriptThatRanOutOfBudgetFailsInTheReplayUnlessItIsNowFarShorter) {
  const std::string recording = recorded(pack_at(100), "post", {now(jab())});
  EXPECT_THAT(recording, HasSubstr(R"("skills":["jab"],"exhausted":[0]})"));
  EXPECT_TRUE(replays_at(50, recording));
  EXPECT_FALSE(replays_at(10, recording));
}

TEST(Facts, AScriptThatFinishedFinishesInTheReplayUnlessItIsNowFarLonger) {
  const std::string recording = recorded(pack_at(50), "post", {now(jab()), now(Action::wait()), now(Action::cast(2))});
  EXPECT_THAT(recording, Not(HasSubstr("exhausted")));
  EXPECT_TRUE(replays_at(100, recording));
  EXPECT_FALSE(replays_at(1'000'000, recording));
}

TEST(Facts, AQueuedCommandThatWasRefusedForItsScriptIsRefusedAgainAndTheNextOneRuns) {
  Recorder recorder({pack_at(100), "crowd", "1"}, "FACTS");
  for (const Input& input : std::vector<Input>{engine::Start{}, queued(Action::cast(2)), queued(Action::cast(3))}) {
    ASSERT_FALSE(recorder.apply(input));
  }
  while (recorder.battle().needs_advance()) ASSERT_FALSE(recorder.apply(engine::Advance{}));

  const std::string recording = std::move(recorder).finish();
  EXPECT_THAT(recording, testing::AllOf(HasSubstr(R"("fate":"refused")"), HasSubstr(R"("fate":"ran")")));
  EXPECT_TRUE(replays_at(50, recording));
}

TEST(Facts, ACancelPlaysTheTurnAgainAsItWasRecorded) {
  const std::string recording =
      recorded(pack_at(100), "post", {now(Action::cast(1)), now(jab()), now(Action::cancel(1))});
  EXPECT_THAT(recording, HasSubstr(R"("skills":["guard"],"exhausted":[0]})"));
  EXPECT_TRUE(replays_at(50, recording));
}

TEST(Facts, ASaveInMidTurnRestoresAlikeUnderAnotherCount) {
  for (const auto& [then, since] : {std::pair{100, 50}, {50, 100}}) {
    engine::Battle battle = played(pack_at(then), "post", {now(Action::cast(1)), now(jab())}).battle();
    engine::Battle restored = engine::Battle::restore(Origin{pack_at(since), "post", "1"}.setup(), battle.save());
    EXPECT_EQ(restored.world().usage.scripts.is_exhausted, then == 100);

    ASSERT_FALSE(battle.apply(now(Action::wait())));
    ASSERT_FALSE(restored.apply(now(Action::wait()), battle.facts()));
    EXPECT_EQ(restored.digest(), battle.digest());
  }
}

TEST(Facts, AFloorIsDrawnByItsScriptOrNotAsItWasRecorded) {
  const std::string failed = recorded(pack_at(100), "cave");
  EXPECT_THAT(failed, HasSubstr(R"("seeded":false,"exhausted":[0],)"));
  EXPECT_TRUE(replays_at(50, failed));
  EXPECT_TRUE(replays_at(100, recorded(pack_at(50), "cave")));
}

}  // namespace
}  // namespace fray::replay
