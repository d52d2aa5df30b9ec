#include <gtest/gtest.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

TEST(Items, AreDroppedPickedUpAndUsed) {
  Scene scene({.map = {"A.B"},
               .actors = R"("A": {"items": {"potion": 2}})",
               .items = R"("potion": {"effects": [{"heal": 5}]})",
               .legend = R"("A": {"hp": 50}, "B": {"hp": 50, "energy": 5000})"});
  EXPECT_EQ(scene.answer_to({.kind = ActionKind::pick_up}), "illegal_action: there is nothing to pick up");
  scene.act({.kind = ActionKind::drop, .item = "potion"});
  scene.move(Direction::e);
  EXPECT_EQ(scene.drawn(), "pAB");
  scene.move(Direction::w);
  scene.act(ActionKind::pick_up);
  scene.use("potion");
  EXPECT_EQ(std::pair(scene.hp('A'), scene.amount('A', "potion")), std::pair(55, 1));
  EXPECT_EQ(scene.world().entities.size(), 2);
}

TEST(Items, LootThatIsInstantIsUsedByTheAttackerWhoAdvancesOnIt) {
  Scene scene(
      {.map = {"Aa"},
       .actors =
           R"("A": {"advance": true, "resources": {"gold": 0}}, "a": {"hp": 1, "loot": [{"item": "coin", "count": 3}]})",
       .items = R"("coin": {"instant": true, "effects": [{"restore": "gold", "amount": 2}]})",
       .pack = R"("resources": {"gold": {}})"});
  scene.move(Direction::e);
  scene.wait();
  EXPECT_EQ(scene.amount('A', "gold"), 6);
}

}  // namespace

}  // namespace fray::engine
