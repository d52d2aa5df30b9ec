#include <gtest/gtest.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

TEST(Aiming, ATargetMustBeOnTheRightSideInRangeAndInTheClear) {
  Scene scene({.map = {"AB.a#b", "......", ".....c"},
               .actors = R"("A": {"skills": ["zap", "mend"]})",
               .skills = R"("zap": {"target": "enemy", "range": 5, "effects": [{"damage": 7}]},
                            "mend": {"target": "ally", "effects": [{"heal": 1}]})"});
  EXPECT_EQ(scene.answer_to(Action::cast(0)), "illegal_action: that needs a target");
  EXPECT_EQ(scene.answer_to(scene.aimed(Action::cast(0), 'B')), "illegal_action: that needs an enemy");
  EXPECT_EQ(scene.answer_to(scene.aimed(Action::cast(1), 'a')), "illegal_action: that needs an ally");
  EXPECT_EQ(scene.answer_to(scene.aimed(Action::cast(0), 'b')), "illegal_action: there is no clear line to that");
  EXPECT_EQ(scene.answer_to({.kind = ActionKind::cast, .slot = 0, .target = EntityId{99}}),
            "illegal_action: you see no such actor");
  scene.cast(0, 'c');
  EXPECT_EQ(scene.hp('c'), 93);
}

TEST(Aiming, RangeIsACircleThatTakesInTheDiagonalsAtOne) {
  Scene scene({.map = {"A..a", ".b..", "....", "...c"},
               .actors = R"("A": {"skills": ["near", "far"]})",
               .skills = R"("near": {"cost": 0, "target": "enemy", "effects": [{"damage": 1}]},
                            "far": {"cost": 0, "target": "enemy", "range": 3, "effects": [{"damage": 1}]})"});
  EXPECT_EQ(scene.answer_to(scene.aimed(Action::cast(1), 'c')), "illegal_action: that is out of range");
  EXPECT_EQ(scene.answer_to(scene.aimed(Action::cast(1), 'a')), "accepted");
  EXPECT_EQ(scene.answer_to(scene.aimed(Action::cast(0), 'b')), "accepted");
}

TEST(Aiming, ADirectionReachesTheFirstEnemyAndPassesAllies) {
  Scene scene({.map = {"AB.ab"},
               .actors = R"("A": {"skills": ["ray"]})",
               .skills = R"("ray": {"target": "direction", "range": 9, "effects": [{"damage": 5}]})"});
  scene.cast(0, Direction::e);
  EXPECT_EQ(std::tuple(scene.hp('B'), scene.hp('a'), scene.hp('b')), std::tuple(100, 95, 100));
}

// Kills all that the area reaches, so that the map shows it.
std::string after_area(std::vector<std::string> map, const std::string& area, Cell aim) {
  Scene scene(
      {.map = std::move(map),
       .actors = R"("A": {"skills": ["blast"]})",
       .skills = R"("blast": {"target": "cell", "range": 9, "effects": [{"damage": 100}], "area": )" + area + "}"});
  scene.cast(0, aim);
  return scene.drawn();
}

TEST(Aiming, ARadiusLiesAroundTheAimAndStopsAtWalls) {
  EXPECT_EQ(after_area({"A.aaaaa", "...B#aa", "..aaaaa"}, R"({"radius": 2})", {3, 1}), "A.XXXXa/...B#aa/..XXXXa");
}

TEST(Aiming, ALineRunsPastTheAimToItsLengthOrAWall) {
  EXPECT_EQ(after_area({"Aaaaa"}, R"({"line": 3})", {1, 0}), "AXXXa");
  EXPECT_EQ(after_area({"Aa#aa"}, R"({"line": 4})", {1, 0}), "AX#aa");
}

TEST(Aiming, AConeIsAQuarterOfACircle) {
  EXPECT_EQ(after_area({"aaaa", "aaaa", "Aaaa", "aaaa"}, R"({"cone": 2})", {1, 2}), "aaaa/aXXa/AXXa/aXXa");
}

}  // namespace

}  // namespace fray::engine
