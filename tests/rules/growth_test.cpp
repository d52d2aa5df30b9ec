#include <gtest/gtest.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

Scene hero() {
  return Scene({.map = {"Aa", "B."},
                .actors = R"("A": {"skills": ["trade"], "resources": {"gold": 5},
                                   "levels": [{"experience": 5, "effects": [{"choose": "gift"}]}, {"experience": 9, "effects": [{"choose": "gift"}]}]},
                             "a": {"hp": 1, "experience": 10})",
                .skills = R"("trade": {"cost": 0, "effects": [{"choose": "shop"}]})",
                .items = R"("gem": {"effects": [{"heal": 1}]})",
                .legend = R"("B": {"energy": 9000})",
                .pack = R"("stats": {"power": 1}, "resources": {"gold": {}}, "prompts": {
                  "gift": {"options": [{"title": "Might", "effects": [{"change_stat": "power", "by": 2}]}]},
                  "shop": {"shop": true, "options": [{"title": "Gem", "price": {"gold": 2}, "effects": [{"grant": "gem"}]}]}})"});
}

TEST(Growth, AKillGivesTheWholeTeamExperienceAndEachLevelItsOwnChoice) {
  Scene scene = hero();
  scene.move(Direction::e);
  EXPECT_EQ(scene.entity('B').actor().experience, 10);
  EXPECT_EQ(scene.answer_to(Action::choose(1)), "illegal_action: there is no such option");
  scene.act(Action::choose(0));
  scene.wait();
  scene.act(Action::choose(0));
  EXPECT_EQ(scene.amount('A', "power"), 5);
  EXPECT_EQ(scene.answer_to(Action::choose(0)), "illegal_action: there is nothing to choose");
}

TEST(Growth, AShopSellsWhileGoldLastsAndClosesWithTheTurn) {
  Scene scene = hero();
  scene.cast(0);
  scene.act(Action::choose(0));
  scene.act(Action::choose(0));
  EXPECT_EQ(scene.answer_to(Action::choose(0)), "illegal_action: you cannot pay for that");
  EXPECT_EQ(scene.amount('A', "gem"), 2);
  scene.wait();
  EXPECT_EQ(scene.answer_to(Action::choose(0)), "illegal_action: there is nothing to choose");
}

}  // namespace

}  // namespace fray::engine
