#include <gtest/gtest.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

Scene ship() {
  return Scene({.map = {"...a", "....", "A..."},
                .actors = R"("A": {"speed": 500, "skills": ["gun"]})",
                .skills = R"("gun": {"cost": 0, "target": "direction", "effects": [{"fire": "shot"}]})",
                .scenario = R"("tick_rate": 20)",
                .pack = R"("objects": {"shot": {"on_hit": [{"damage": 1}]}})"});
}

Action strafe() { return {.kind = ActionKind::hold, .direction = Direction::e, .slots = {0}, .aim = Direction::n}; }

TEST(RealTime, OnlyAnAdvanceMovesTheClockAndNoTurnStaysOpen) {
  Scene scene = ship();
  EXPECT_EQ(scene.tick(), 0);
  scene.apply(Advance{7});
  EXPECT_EQ(scene.tick(), 7);
  EXPECT_EQ(scene.answer_to(Action::wait()), "not_your_turn: in real time, a command must be queued or held");
}

TEST(RealTime, AShipMovesWhileItFiresUntilItLetsGo) {
  Scene scene = ship();
  scene.act(strafe());
  scene.apply(Advance{9});
  EXPECT_EQ(scene.entity('A').at, (Cell{3, 2}));
  scene.act(ActionKind::hold);
  scene.apply(Advance{20});
  EXPECT_EQ(scene.hp('a'), 98);
}

TEST(RealTime, AQueuedCommandTakesTheTurnInPlaceOfWhatIsHeld) {
  Scene scene = ship();
  scene.act(strafe());
  scene.apply(Command{Seat{}, Action::move(Direction::n), true});
  scene.apply(Advance{3});
  EXPECT_EQ(scene.entity('A').at, (Cell{1, 1}));
}

TEST(RealTime, OneLongAdvanceEqualsManyShortOnes) {
  Scene once = ship();
  once.act(strafe());
  Scene often = once;
  once.apply(Advance{30});
  for (int tick = 0; tick < 30; ++tick) often.apply(Advance{1});
  EXPECT_EQ(once.battle().save(), often.battle().save());
}

TEST(RealTime, AHugeAdvanceIsCutIntoBoundedSteps) {
  Scene scene(
      {.map = {"A...", "...."},
       .scenario =
           R"("tick_rate": 20, "waves": [{"tick": 1, "spawns": [{"object": "o", "at": [1, 1], "count": 100, "velocity": [0.5, 0]}]}])",
       .pack = R"("objects": {"o": {"bounce": true}})"});
  ASSERT_FALSE(scene.battle().apply(Advance{1000}));
  EXPECT_TRUE(scene.battle().needs_advance());
  EXPECT_LT(scene.tick(), 500);
  scene.apply(Advance{});
  EXPECT_EQ(scene.tick(), 1000);
}

}  // namespace

}  // namespace fray::engine
