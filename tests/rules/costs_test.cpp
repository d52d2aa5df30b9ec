#include <gtest/gtest.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

TEST(Costs, ASkillNeedsItsPriceAndResourcesRegenerateUpToTheirMaximum) {
  Scene scene({.map = {"A"},
               .actors = R"("A": {"skills": ["glow"], "resources": {"mana": 3}})",
               .skills = R"("glow": {"price": {"mana": 4}, "effects": [{"heal": 1}]})",
               .pack = R"("resources": {"mana": {"max": 5, "regen": 2}})"});
  EXPECT_EQ(scene.amount('A', "mana"), 5);
  scene.cast(0);
  EXPECT_EQ(scene.amount('A', "mana"), 3);
  EXPECT_EQ(scene.answer_to(Action::cast(0)), "illegal_action: you cannot pay for that skill");
}

TEST(Costs, ACooldownCountsTheCastersTurnsAfterTheCast) {
  Scene scene({.map = {"A"},
               .actors = R"("A": {"skills": ["glow"]})",
               .skills = R"("glow": {"cooldown": 2, "effects": [{"heal": 1}]})"});
  scene.cast(0);
  for (int turn = 0; turn < 2; ++turn) {
    EXPECT_EQ(scene.answer_to(Action::cast(0)), "illegal_action: that skill is cooling down");
    scene.wait();
  }
  EXPECT_EQ(scene.answer_to(Action::cast(0)), "accepted");
}

TEST(Costs, ACancelGivesBackThePriceTheCooldownAndTheStatus) {
  Scene scene(
      {.map = {"A"},
       .actors = R"("A": {"skills": ["rage"], "resources": {"mana": 4}})",
       .skills =
           R"("rage": {"cancellable": true, "cooldown": 3, "price": {"mana": 4}, "effects": [{"status": "angry"}]})",
       .pack = R"("resources": {"mana": {}}, "statuses": {"angry": {"stats": {"speed": 100}}})"});
  const Entity before = scene.entity('A');
  scene.cast(0);
  EXPECT_EQ(scene.amount('A', "speed"), 200);
  scene.cancel(0);
  EXPECT_TRUE(scene.entity('A') == before);
}

TEST(Costs, AFastMoverThatBumpsAnEnemyIsChargedOnceAsAnAttack) {
  Scene scene({.map = {"Aa"}, .actors = R"("A": {"move_cost": 200, "attack_cost": 1500})"});
  scene.move(Direction::e);
  EXPECT_EQ(scene.tick(), 16);
}

}  // namespace

}  // namespace fray::engine
