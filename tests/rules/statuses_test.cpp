#include <gtest/gtest.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

Scene with_status(const std::string& status, const std::string& map = "A") {
  return Scene(
      {.map = {map},
       .actors = R"("A": {"skills": ["give", "give", "hurt", "cure"]})",
       .skills =
           R"("give": {"cost": 0, "effects": [{"status": "it"}]}, "hurt": {"cost": 0, "effects": [{"damage": 25}]},
                             "cure": {"cost": 0, "effects": [{"cleanse": "harmful"}]})",
       .pack = R"("statuses": {"it": {)" + status + "}}"});
}

TEST(Statuses, PlayGoesOnWhenOneThatExpiresKillsAnActorWhoLeavesNoCorpse) {
  Scene scene({.map = {"Aab"},
               .actors = R"("A": {"skills": ["doom"]}, "a": {"corpse": false})",
               .skills = R"("doom": {"target": "enemy", "effects": [{"status": "doomed"}]})",
               .legend = R"("a": {"energy": 500}, "b": {"energy": 700})",
               .pack = R"("statuses": {"doomed": {"turns": 1, "on_expire": [{"damage": 100}]}})"});
  scene.cast(0, 'a');
  scene.wait();
  EXPECT_EQ(scene.drawn(), "A.b");
}

TEST(Statuses, DamageOverTimeStrikesOnceInEachOfItsTurnsThroughTheLedger) {
  Scene scene = with_status(R"("turns": 2, "each_turn": [{"damage": 3}], "on_expire": [{"damage": 10}])");
  scene.cast(0);
  scene.wait();
  EXPECT_EQ(scene.entity('A').actor().ledger.factors()[0].source.cause, Cause::status);
  scene.wait();
  EXPECT_EQ(scene.hp('A'), 94);
  scene.wait();
  EXPECT_EQ(scene.hp('A'), 84);
  EXPECT_EQ(scene.statuses('A'), "");
}

TEST(Statuses, ApplyingOneAgainFollowsItsStacking) {
  for (const auto& [stacking, result] :
       {std::pair("refresh", "it 3"), {"extend", "it 4"}, {"stack", "it 3 x2"}, {"ignore", "it 2"}}) {
    Scene scene = with_status(R"("turns": 2, "stacking": ")" + std::string(stacking) + '"');
    scene.cast(0);
    scene.wait();
    scene.cast(0);
    EXPECT_EQ(scene.statuses('A'), result) << stacking;
  }
}

TEST(Statuses, HasteCountsFromTheNextTick) {
  Scene scene = with_status(R"("stats": {"speed": "100%"})");
  scene.cast(0);
  scene.wait();
  EXPECT_EQ(scene.tick(), 6);
}

TEST(Statuses, SlowsStackedPastZeroLeaveASpeedOfOne) {
  Scene scene = with_status(R"("stacking": "stack", "stats": {"speed": "-80%"})");
  scene.cast(0);
  scene.cast(1);
  scene.wait();
  EXPECT_EQ(scene.amount('A', "speed"), 1);
  EXPECT_EQ(scene.tick(), 902);
}

TEST(Statuses, AStunEndsTheTurnAndSkipsItsTurns) {
  Scene scene = with_status(R"("turns": 2, "stun": true)");
  scene.cast(0);
  EXPECT_EQ(scene.tick(), 31);
}

TEST(Statuses, AShieldAbsorbsUntilItIsSpent) {
  Scene scene = with_status(R"("shield": 30)");
  scene.cast(0);
  scene.cast(2);
  EXPECT_EQ(scene.hp('A'), 100);
  scene.wait();
  scene.cast(2);
  EXPECT_EQ(scene.hp('A'), 80);
  EXPECT_EQ(scene.statuses('A'), "");
}

TEST(Statuses, InvincibilityBlocksOnlyWhatArrivesDuringIt) {
  Scene scene = with_status(R"("invincible": true, "harmful": true)");
  scene.cast(0);
  scene.cast(2);
  scene.cast(3);
  scene.wait();
  EXPECT_EQ(scene.hp('A'), 100);
  scene.cast(2);
  scene.cast(0);
  EXPECT_EQ(scene.hp('A'), 75);
}

TEST(Statuses, ALowerMaximumCutsHpAndGivesNoneBack) {
  Scene scene = with_status(R"("turns": 0, "stats": {"max_hp": -40})");
  scene.cast(0);
  scene.wait();
  EXPECT_EQ(std::pair(scene.hp('A'), scene.entity('A').actor().ledger.max_hp()), std::pair(60, 100));
}

}  // namespace

}  // namespace fray::engine
