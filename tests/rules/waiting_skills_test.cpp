#include <gtest/gtest.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

Scene with_windup(const std::string& extra = "") {
  return Scene({.map = {"AB.."},
                .actors = R"("A": {"skills": ["meteor"], "resources": {"mana": 5}}, "B": {"skills": ["shove"]})",
                .skills = R"("meteor": {"cost": 0, "windup": 15, "target": "cell", "range": 5, "price": {"mana": 5},)" +
                          extra + R"(
                                        "effects": [{"damage": "d1 + 39"}]},
                             "shove": {"target": "enemy", "effects": [{"interrupt": true}]})",
                .legend = R"("B": {"team": "red"})",
                .pack = R"("resources": {"mana": {}})"});
}

void wait_until(Scene& scene, Tick tick) {
  while (scene.tick() < tick) scene.wait();
}

TEST(WaitingSkills, AWindUpStrikesWhoeverIsOnItsCellWhenItFires) {
  Scene stays = with_windup();
  stays.cast(0, Cell{1, 0});
  wait_until(stays, 11);
  EXPECT_EQ(stays.hp('B'), 100);
  Scene dodges = stays;
  wait_until(stays, 21);
  EXPECT_EQ(stays.hp('B'), 60);
  dodges.wait();
  dodges.move(Direction::e);
  EXPECT_EQ(dodges.events<event::Fired>().size(), 1);
  EXPECT_EQ(dodges.hp('B'), 100);
}

TEST(WaitingSkills, ACancelRefundsInTheTurnOfTheCastAndLaterOnlyStops) {
  for (const auto& [tick, mana] : {std::pair(1, 5), {11, 0}}) {
    Scene scene = with_windup();
    scene.cast(0, Cell{1, 0});
    wait_until(scene, tick);
    scene.cancel(0);
    wait_until(scene, 21);
    EXPECT_EQ(std::pair(scene.hp('B'), scene.amount('A', "mana")), std::pair(100, mana));
  }
}

TEST(WaitingSkills, DamageInterruptsOnlyAFragileWindUpAndAnInterruptStopsAny) {
  const auto hp_after = [](Scene scene, bool shoves) {
    scene.cast(0, Cell{1, 0});
    scene.wait();
    shoves ? scene.cast(0, 'A') : scene.move(Direction::w);
    wait_until(scene, 21);
    return scene.hp('B');
  };
  EXPECT_EQ(hp_after(with_windup(), false), 60);
  EXPECT_EQ(hp_after(with_windup(R"("fragile": true,)"), false), 100);
  EXPECT_EQ(hp_after(with_windup(), true), 100);
}

TEST(WaitingSkills, AHealAfterTheActionComesAfterTheCounterInOneLedger) {
  Scene scene({.map = {"Aa"},
               .actors = R"("A": {"skills": ["later"]}, "a": {"counter": true})",
               .skills = R"("later": {"cost": 0, "timing": "after_action", "effects": [{"heal": "4d4"}]})"});
  scene.cast(0);
  EXPECT_EQ(scene.entity('A').draws, 0);
  Scene cancelled = scene;
  scene.move(Direction::e);
  EXPECT_GE(scene.hp('A'), 94);
  cancelled.cancel(0);
  cancelled.move(Direction::e);
  EXPECT_EQ(cancelled.hp('A'), 90);
}

}  // namespace

}  // namespace fray::engine
