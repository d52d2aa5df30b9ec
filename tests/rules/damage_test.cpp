#include <gtest/gtest.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

kit::Script duel(const std::string& attacker, const std::string& defender) {
  return {.map = {"Aa"},
          .actors = R"("A": {)" + attacker + R"(}, "a": {)" + defender + "}",
          .pack = R"("stats": {"armor": 0, "ward": 0, "skill": 0}, "default_damage_type": "blunt",
                     "damage_types": {"blunt": {"armor": "armor", "resistance": "ward"}, "pure": {}})"};
}

Hp after_a_blow(const std::string& attacker, const std::string& defender) {
  Scene scene(duel(attacker, defender));
  scene.move(Direction::e);
  return scene.hp('a');
}

TEST(Damage, ArmourIsSubtractedBeforeResistanceTakesItsShare) {
  EXPECT_EQ(after_a_blow(R"("attack": 30)", R"("stats": {"armor": 10, "ward": 25})"), 85);
  EXPECT_EQ(after_a_blow(R"("attack": 30)", R"("stats": {"ward": -50})"), 55);
  EXPECT_EQ(after_a_blow(R"("attack": 30, "attack_type": "pure")", R"("stats": {"armor": 10, "ward": 25})"), 70);
}

TEST(Damage, DefencesAboveTheDamageNeverHeal) {
  EXPECT_EQ(after_a_blow(R"("attack": 5)", R"("stats": {"armor": 1000000000})"), 100);
  EXPECT_EQ(after_a_blow(R"("attack": 5)", R"("stats": {"ward": 300})"), 100);
}

TEST(Damage, TheLargestAmountsNeitherWrapNorChangeSign) {
  EXPECT_EQ(after_a_blow(R"("attack": "1000000000 + 100 * skill", "critical": 100, "stats": {"skill": 1000000000})",
                         R"("hp": 1000000000, "stats": {"armor": -1000000000, "ward": -1000000000})"),
            0);
}

TEST(Damage, OddsMayFollowStatsAndACriticalHitDoubles) {
  EXPECT_EQ(after_a_blow(R"("hit": "100 - target.skill")", R"("stats": {"skill": 100})"), 100);
  EXPECT_EQ(after_a_blow(R"("critical": "skill", "stats": {"skill": 100})", ""), 80);
}

TEST(Damage, AHitChanceIsMetInTheLongRun) {
  Scene scene(duel(R"("attack": 1, "hit": 30)", R"("hp": 1000)"));
  for (int blow = 0; blow < 1000; ++blow) scene.move(Direction::e);
  EXPECT_NEAR(1000 - scene.hp('a'), 300, 50);
}

}  // namespace

}  // namespace fray::engine
