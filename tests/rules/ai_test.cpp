#include <gtest/gtest.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

Scene hunted(std::vector<std::string> map, const std::string& monster, const std::string& scenario = "") {
  return Scene({.map = std::move(map),
                .actors = R"("a": {)" + monster + "}",
                .skills = R"("bow": {"target": "enemy", "range": 4, "cooldown": 1, "effects": [{"damage": 3}]},
                             "lick": {"effects": [{"heal": 40}]},
                             "nova": {"area": {"radius": 2}, "affects": "all", "effects": [{"damage": 20}]})",
                .legend = R"("a": {"energy": 500})",
                .scenario = scenario});
}

void wait_turns(Scene& scene, int turns) {
  for (; turns > 0; --turns) scene.wait();
}

TEST(Ai, AChaserFindsItsWayRoundAWall) {
  Scene scene = hunted({"A#a", ".#.", "..."}, R"("ai": "chase")");
  wait_turns(scene, 4);
  EXPECT_EQ(scene.drawn(), "A#./a#./...");
  EXPECT_EQ(scene.hp('A'), 90);
}

TEST(Ai, UnderFogItHuntsOnlyWhatItSeesOrLastSaw) {
  Scene unseen = hunted({"A#a", ".#.", "..."}, R"("ai": "chase")", R"("fog": true)");
  wait_turns(unseen, 4);
  EXPECT_EQ(unseen.drawn(), "A#a/.#./...");
  Scene seen = hunted({"A....a", ".#####", ".#####", ".#####"}, R"("ai": "chase")", R"("fog": true)");
  seen.wait();
  for (int step = 0; step < 3; ++step) seen.move(Direction::s);
  wait_turns(seen, 4);
  EXPECT_LT(seen.hp('A'), 100);
}

TEST(Ai, AnArcherShootsAndBacksAwayInBetween) {
  Scene scene = hunted({"Aa...."}, R"("ai": "chase", "attack": 1, "keep_range": 4, "skills": ["bow"], "speed": 100)");
  wait_turns(scene, 8);
  EXPECT_GE(scene.entity('a').at.x, 3);
  EXPECT_EQ(scene.hp('A'), 88);
}

TEST(Ai, ItFleesWhenHurtAndFightsWhenCornered) {
  Scene scene = hunted({"Aa."}, R"("ai": "chase", "flee_below": 95)");
  scene.move(Direction::e);
  EXPECT_EQ(scene.drawn(), "A.a");
  scene.move(Direction::e);
  EXPECT_EQ(scene.hp('A'), 90);
}

TEST(Ai, ItSavesAHealUntilItCountsAndDoesNotBlastItsOwnSide) {
  Scene scene = hunted({"Aab"}, R"("ai": "guard", "attack": 1, "skills": ["lick", "nova"])");
  scene.move(Direction::e);
  EXPECT_EQ(std::tuple(scene.hp('A'), scene.hp('a'), scene.hp('b')), std::tuple(99, 90, 100));
  scene.move(Direction::e);
  scene.move(Direction::e);
  EXPECT_EQ(scene.hp('a'), 100);
}

TEST(Ai, ABotExploresGeneratedFloorsDownToTheGoal) {
  for (const char* seed : {"1", "2", "3"}) {
    Scene scene(
        {.map = {"Aa"},
         .actors = R"("a": {"hp": 20, "attack": 1, "ai": "chase"})",
         .legend = R"("A": {"at": "start"}, "a": {"at": "random"})",
         .scenario =
             R"("map": null, "floors": [{"generate": {"size": [24, 16]}}, {"generate": {"size": [24, 16]}}], "fog": true, "victory": "goal")",
         .seed = seed});
    for (int turn = 0; turn < 1000 && !scene.world().outcome; ++turn)
      scene.apply(scene.battle().bot_command(Seat{}).value());
    EXPECT_EQ(scene.outcome(), "goal blue") << scene.drawn();
  }
}

}  // namespace

}  // namespace fray::engine
