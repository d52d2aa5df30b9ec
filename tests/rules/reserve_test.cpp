#include <string>

#include <gmock/gmock.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

Scene bench(const std::string& more = "", const std::string& foe = "") {
  return Scene(
      {.map = {"BAa"},
       .actors = R"("A": {"skills": ["switch"])" + more +
                 R"(}, "B": {"skills": ["switch"]}, "a": {"skills": ["quake"])" + foe + "}",
       .skills = R"("switch": {"target": "reserve", "effects": [{"reserve": true, "to": "self"}, {"deploy": true}]},
                             "quake": {"effects": [{"damage": 60, "to": "enemies"}]})",
       .legend = R"("B": {"seat": 0, "reserve": true})",
       .scenario = R"("victory": "last_team")"});
}

TEST(Reserve, NothingReachesItAndItHoldsNoCellAndTakesNoTurn) {
  Scene scene = bench("", R"(, "ai": "guard")");
  EXPECT_EQ(std::pair(scene.hp('A'), scene.hp('B')), std::pair(40, 100));
  EXPECT_EQ(scene.world().open_turns.at(0).actors.size(), 1U);
  EXPECT_EQ(scene.entity('B').seen_by, only(scene.entity('B').team));
  EXPECT_EQ(scene.answer_to(Action::move(Direction::w)), "accepted");
  EXPECT_EQ(scene.outcome(), "last_team red");
}

TEST(Reserve, ASwitchTakesThePlaceAndAWholeTurn) {
  Scene scene = bench();
  EXPECT_EQ(scene.answer_to(scene.aimed(Action::cast(0), 'A')), "illegal_action: that needs one of your reserve");
  scene.cast(0, 'B');
  EXPECT_EQ(std::tuple(scene.turn(), scene.tick(), scene.entity('B').at), std::tuple('B', 11, Cell{1, 0}));
  EXPECT_TRUE(scene.entity('A').in_reserve());
  scene.cast(0, 'A');
  EXPECT_EQ(std::pair(scene.turn(), scene.tick()), std::pair('A', Tick{21}));
}

TEST(Reserve, StatusesStandStillThereAndADeploymentEntersACell) {
  Scene scene(
      {.map = {"BA"},
       .actors =
           R"("A": {"skills": ["switch"]}, "B": {"triggers": [{"when": "enter_cell", "effects": [{"drain": 3}]}]})",
       .skills =
           R"("switch": {"target": "reserve", "effects": [{"status": "brief", "to": "self"}, {"reserve": true, "to": "self"}, {"deploy": true}]})",
       .legend = R"("B": {"seat": 0, "reserve": true})",
       .pack = R"("statuses": {"brief": {"turns": 0}})"});
  scene.cast(0, 'B');
  EXPECT_EQ(std::pair(scene.statuses('A'), scene.hp('B')), std::pair(std::string("brief 1"), 97));
}

TEST(Reserve, LookingIntoARivalsMakesACastFinalEvenIfItIsEmpty) {
  Scene scene(
      {.map = {"Aa"},
       .actors =
           R"("A": {"skills": ["jab"]}, "a": {"triggers": [{"when": "hurt", "effects": [{"deploy": true, "to": "reserve"}]}]})",
       .skills = R"("jab": {"cancellable": true, "target": "enemy", "effects": [{"damage": 1}]})"});
  scene.cast(0, 'a');
  EXPECT_THAT(scene.answer_to(Action::cancel(0)), testing::StartsWith("cancel_refused"));
}

TEST(Reserve, ADeathMayCallTheNextOne) {
  Scene scene = bench(R"(, "triggers": [{"when": "death", "effects": [{"deploy": true, "to": "reserve"}]}])",
                      R"(, "ai": "guard")");
  scene.wait();
  EXPECT_EQ(std::pair(scene.outcome(), scene.turn()), std::pair(std::string("running"), 'B'));
}

}  // namespace
}  // namespace fray::engine
