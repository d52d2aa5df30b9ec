#include <string>

#include <gmock/gmock.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

constexpr const char* statuses = R"("stats": {"power": 0}, "statuses": {
  "inspired": {"stacking": "stack", "stats": {"power": 2, "max_hp": 5}},
  "song": {"turns": 1, "aura": {"status": "inspired"}},
  "guarded": {"modifiers": [{"when": "taking", "redirect": "giver"}]},
  "taunted": {"restricts": [{"actions": ["attack"], "if": "target.is_giver", "else": "you are taunted"}]}})";

TEST(Auras, ComeAndGoAsEitherOneMoves) {
  Scene scene({.map = {"A..B."}, .actors = R"("A": {"aura": {"status": "inspired", "radius": 2}})", .pack = statuses});
  EXPECT_EQ(std::pair(scene.amount('A', "power"), scene.amount('B', "power")), std::pair(2, 0));
  scene.move(Direction::e);
  EXPECT_EQ(scene.entity('B').actor().ledger.max_hp(), 105);
  scene.move(Direction::e);
  EXPECT_EQ(scene.statuses('B'), "");
  EXPECT_EQ(scene.entity('B').actor().ledger.max_hp(), 100);
}

TEST(Auras, EndWithTheirHoldersDeathAndReturnWithIt) {
  Scene scene(
      {.map = {"Aab"},
       .actors =
           R"("A": {"attack": 100}, "a": {"aura": {"status": "inspired"}}, "b": {"speed": 50, "ai": "guard", "skills": ["raise"]})",
       .skills = R"("raise": {"target": "corpse", "effects": [{"revive": 5}]})",
       .pack = statuses});
  EXPECT_EQ(scene.amount('b', "power"), 2);
  scene.move(Direction::e);
  EXPECT_EQ(std::pair(scene.amount('a', "power"), scene.amount('b', "power")), std::pair(0, 0));
  scene.wait();
  EXPECT_EQ(std::pair(scene.amount('a', "power"), scene.amount('b', "power")), std::pair(2, 2));
}

TEST(Auras, LastAsLongAsTheStatusThatHasThemAndACancelUndoesThem) {
  Scene scene({.map = {"A...B"},
               .actors = R"("A": {"skills": ["sing"]})",
               .skills = R"("sing": {"cancellable": true, "effects": [{"status": "song", "turns": 0}]})",
               .pack = statuses});
  scene.cast(0);
  EXPECT_EQ(scene.amount('B', "power"), 2);
  scene.cancel(0);
  EXPECT_EQ(scene.amount('B', "power"), 0);
  scene.cast(0);
  scene.wait();
  EXPECT_EQ(scene.amount('B', "power"), 0);
}

TEST(Auras, StackOnceForEachSourceAndCannotBeCleansed) {
  Scene scene(
      {.map = {"AB"},
       .actors =
           R"("A": {"aura": {"status": "inspired"}, "skills": ["purge"]}, "B": {"aura": {"status": "inspired", "radius": 1}})",
       .skills = R"("purge": {"effects": [{"cleanse": "all"}]})",
       .pack = statuses});
  scene.cast(0);
  EXPECT_EQ(scene.amount('A', "power"), 4);
}

TEST(Auras, AGuardTakesItsNeighboursBlows) {
  Scene scene({.map = {"Aab"}, .actors = R"("b": {"aura": {"status": "guarded", "radius": 1}})", .pack = statuses});
  scene.move(Direction::e);
  EXPECT_EQ(std::pair(scene.hp('a'), scene.hp('b')), std::pair(100, 90));
}

TEST(Auras, ATauntBindsPlayersAndMonstersAlike) {
  const std::string taunt = R"({"aura": {"status": "taunted", "affects": "enemies"}})";
  Scene scene({.map = {"aAb", "cB."},
               .actors = R"("b": )" + taunt + R"(, "B": )" + taunt + R"(, "c": {"ai": "guard"})",
               .pack = statuses});
  EXPECT_EQ(scene.answer_to(Action::move(Direction::w)), "illegal_action: you are taunted");
  for (int turn = 0; turn < 8; ++turn) scene.wait();
  EXPECT_EQ(std::pair(scene.hp('A'), scene.hp('B')), std::pair(100, 50));
}

}  // namespace
}  // namespace fray::engine
