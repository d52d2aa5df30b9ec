#include <gtest/gtest.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;
using enum Direction;

constexpr const char* last_team = R"("victory": "last_team")";

std::string_view reason_for(Battle& battle, const Input& input) {
  const Verdict verdict = battle.apply(input);
  return verdict ? verdict->reason : "accepted";
}

Command wait_by(int seat) { return {.seat = static_cast<Seat>(seat), .action = Action::wait()}; }

TEST(Battle, StartsOnceAndTakesNoCommandBefore) {
  Battle battle(kit::setup_of({.map = {"A"}}));
  EXPECT_EQ(reason_for(battle, wait_by(0)), "the match has not started");
  EXPECT_TRUE(battle.legal(Seat{}).empty());
  EXPECT_EQ(reason_for(battle, Start{}), "accepted");
  EXPECT_EQ(reason_for(battle, Start{}), "the match has already started");
}

TEST(Battle, TakesCommandsOnlyFromTheSeatWhoseTurnItIs) {
  Scene scene({.map = {"AB"}});
  EXPECT_EQ(reason_for(scene.battle(), wait_by(1)), "it is not your turn");
  EXPECT_EQ(reason_for(scene.battle(), wait_by(0)), "accepted");
  EXPECT_EQ(reason_for(scene.battle(), wait_by(1)), "accepted");
}

TEST(Battle, OneSeatPlaysActorsThatAreDueOnDifferentTicksInTurn) {
  Scene scene({.map = {"AB", ".."}, .legend = R"("B": {"seat": 0, "energy": 500})"});
  EXPECT_EQ(scene.setup().scenario->seats, 1);
  Action step = Action::move(s);
  step.actor = scene.entity('B').id;
  EXPECT_EQ(scene.answer_to(step), "not_your_turn: it is not that actor's turn");
  scene.wait();
  scene.act(step);
  EXPECT_EQ(scene.drawn(), "A./.B");
}

TEST(Battle, ALongRunOfTurnsIsCutAndGoesOnOnlyByAnAdvance) {
  Battle battle(kit::setup_of(
      {.map = {"Ab"}, .actors = R"("A": {"speed": 1}, "b": {"speed": 1000})", .legend = R"("A": {"energy": 15000})"}));
  ASSERT_EQ(reason_for(battle, Start{}), "accepted");
  EXPECT_TRUE(battle.needs_advance());
  EXPECT_EQ(battle.world().tick, limits::turns_per_step);
  EXPECT_EQ(reason_for(battle, wait_by(0)), "it is not your turn");

  Battle restored = Battle::restore(battle.world().setup, battle.save());
  EXPECT_EQ(reason_for(battle, Advance{}), "accepted");
  EXPECT_EQ(battle.world().tick, 15'001);
  EXPECT_EQ(reason_for(restored, Advance{}), "accepted");
  EXPECT_EQ(restored.digest(), battle.digest());
  EXPECT_EQ(reason_for(battle, Advance{}), "there is no run of turns to continue");
}

TEST(Battle, ADamagedSaveIsRefused) {
  Scene scene({.map = {"Ab"}});
  const std::string saved = scene.battle().save();
  for (std::size_t i = 0; i < saved.size(); ++i) {
    std::string changed = saved;
    changed[i] ^= 1;
    EXPECT_ANY_THROW(Battle::restore(scene.setup(), changed)) << i;
    EXPECT_ANY_THROW(Battle::restore(scene.setup(), saved.substr(0, i))) << i;
  }
}

TEST(Battle, TheDigestFollowsBehaviourAndNotLooksOrUnusedContent) {
  const auto digest = [](const std::string& actors) {
    Scene scene({.map = {"Ab"}, .actors = actors});
    scene.move(e);
    return scene.battle().digest();
  };
  EXPECT_EQ(digest(""), digest(R"("0": {}, "b": {"glyph": "o", "title": "Orc"})"));
  EXPECT_NE(digest(""), digest(R"("A": {"attack": 11})"));
}

TEST(Outcome, TheLastTeamAliveWinsAndNothingFollows) {
  Scene scene({.map = {"bAc"}, .actors = R"("A": {"attack": 100})", .scenario = last_team});
  scene.move(w);
  EXPECT_EQ(scene.outcome(), "running");
  scene.move(e);
  EXPECT_EQ(scene.outcome(), "last_team blue");
  EXPECT_EQ(scene.story(), "attacked hp died settled turn_ended changed finished");
  EXPECT_EQ(scene.answer_to(Action::wait()), "not_your_turn: the match is over");
}

TEST(Outcome, MonstersCanWin) {
  Scene scene({.map = {"Ab"}, .actors = R"("b": {"counter": true, "attack": 100})", .scenario = last_team});
  scene.move(e);
  EXPECT_EQ(scene.outcome(), "last_team red");
}

TEST(Outcome, WithNoVictoryRuleTheMatchLastsWhileASeatedActorLives) {
  Scene scene({.map = {"bAc"}, .actors = R"("b": {"hp": 1}, "c": {"counter": true, "attack": 100})"});
  scene.move(w);
  EXPECT_EQ(scene.outcome(), "running");
  scene.move(e);
  EXPECT_EQ(scene.outcome(), "all_dead");
}

TEST(Outcome, ItIsADrawWhenNothingCanAct) {
  EXPECT_EQ(Scene({.map = {"A"}, .actors = R"("A": {"speed": 0})"}).outcome(), "stalemate");
}

TEST(Outcome, MonstersDoNotPlayOnForEverOnceNoSeatCanAct) {
  EXPECT_EQ(Scene({.map = {"Ab"}, .actors = R"("A": {"speed": 0})"}).outcome(), "stalemate");
}

}  // namespace
}  // namespace fray::engine
