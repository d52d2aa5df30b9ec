#include <string>

#include <gmock/gmock.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;
using testing::HasSubstr;
using testing::Not;

constexpr const char* tame = R"("tame": {"target": "enemy", "range": 9, "effects": [{"recruit": true}]})";
constexpr const char* on_our_side = R"("p": {"team": "blue"})";

TEST(Recruit, ItChangesSidesAsItIsAndNobodyDies) {
  Scene scene({.map = {"A.a.b"},
               .actors = R"("A": {"skills": ["tame"]}, "a": {"items": {"nut": 2}, "loot": [{"item": "nut"}]})",
               .skills = tame,
               .items = R"("nut": {"effects": [{"heal": 1}]})",
               .legend = R"("a": {"hp": 7, "ref": "rex", "items": {"nut": 5}})"});
  scene.cast(0, 'a');
  EXPECT_THAT(scene.story(), Not(HasSubstr("died")));
  ASSERT_EQ(scene.world().entities.size(), 3U);
  const Entity& joined = scene.world().entities.back();
  const Actor& actor = joined.actor();
  EXPECT_EQ(std::tuple(joined.team, joined.at, actor.ledger.hp(), actor.ref, actor.items.at(0).count),
            std::tuple(scene.entity('A').team, Cell{2, 0}, 7, "rex", 5));
}

TEST(Recruit, TheLastEnemyEndsTheBattleAndAVitalOneStays) {
  for (const bool is_vital : {false, true}) {
    Scene scene({.map = {"Aa"},
                 .actors = R"("A": {"skills": ["tame"]})",
                 .skills = tame,
                 .legend = is_vital ? R"("a": {"vital": true})" : "",
                 .scenario = R"("victory": "last_team")"});
    scene.cast(0, 'a');
    EXPECT_EQ(scene.outcome(), is_vital ? "running" : "last_team blue");
  }
}

TEST(Companion, ItKeepsNearAndMakesWay) {
  Scene scene({.map = {"p.....A"}, .actors = R"("p": {"ai": "follow"})", .legend = on_our_side});
  for (int turn = 0; turn < 8; ++turn) scene.wait();
  EXPECT_EQ(scene.entity('p').at, (Cell{4, 0}));
  scene.move(Direction::w);
  scene.move(Direction::w);
  EXPECT_EQ(std::pair(scene.entity('A').at, scene.entity('p').at), std::pair(Cell{4, 0}, Cell{5, 0}));
}

TEST(Companion, AnyOtherAllyIsInTheWay) {
  Scene scene({.map = {"pA"}, .actors = R"("p": {"ai": "chase"})", .legend = on_our_side});
  EXPECT_EQ(scene.answer_to(Action::move(Direction::w)), "illegal_action: an ally is in the way");
}

TEST(Companion, ItDoesNotKeepItsTeamInPlay) {
  Scene scene({.map = {"p#Aa"},
               .actors = R"("p": {"ai": "follow"}, "a": {"ai": "follow", "attack": 100, "speed": 50})",
               .legend = R"("p": {"team": "blue"}, "a": {"energy": 500})",
               .scenario = R"("victory": "last_team")"});
  EXPECT_EQ(scene.outcome(), "running");
  scene.wait();
  EXPECT_EQ(scene.outcome(), "last_team red");
}

TEST(Companion, AScriptCanFollowButGivesNoOrder) {
  const auto scene_with = [](const std::string& answer) {
    return Scene({.map = {"p....A"},
                  .actors = R"("p": {"ai": {"script": "lua.think"}})",
                  .legend = on_our_side,
                  .lua = "return {think = function() return " + answer + " end}"});
  };
  EXPECT_EQ(scene_with(R"("follow")").entity('p').at, (Cell{1, 0}));
  EXPECT_THAT(scene_with(R"({kind = "follow"})").story(), HasSubstr("script_failed"));
}

}  // namespace
}  // namespace fray::engine
