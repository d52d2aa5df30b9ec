#include <gtest/gtest.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

constexpr Seat second{1};

Action travel(Cell goal) { return {.kind = ActionKind::travel, .at = goal}; }

TEST(Orders, QueuedCommandsRunInTheSeatsTurnsAndAnIllegalOneIsDropped) {
  Scene scene({.map = {"A.B."}});
  for (const Direction way : {Direction::e, Direction::e, Direction::w})
    scene.apply(Command{second, Action::move(way), true});
  scene.wait();
  EXPECT_EQ(scene.drawn(), "A..B");
  scene.wait();
  EXPECT_EQ(scene.drawn(), "A.B.");
  const auto fates = scene.events<event::Dequeued>();
  ASSERT_EQ(fates.size(), 2);
  EXPECT_EQ(std::pair(fates[0].fate, fates[1].fate), std::pair(Fate::refused, Fate::ran));
}

TEST(Orders, TheQueueIsBoundedAndCanBeWithdrawn) {
  Scene scene({.map = {"A.B."}});
  for (int count = 0; count < limits::queued_commands; ++count) scene.apply(Command{second, Action::wait(), true});
  EXPECT_TRUE(scene.play(Command{second, Action::wait(), true}));
  scene.apply(Command{second, {.kind = ActionKind::withdraw}});
  EXPECT_EQ(scene.events<event::Dequeued>().size(), limits::queued_commands);
  scene.wait();
  EXPECT_EQ(scene.turn(), 'B');
}

TEST(Orders, TravelGoesRoundWallsAndThroughDoorsInOneCommand) {
  Scene scene({.map = {"A#..", ".#.#", ".+.#"}});
  EXPECT_EQ(scene.answer_to(travel({1, 0})), "illegal_action: you know no way there");
  scene.act(travel({3, 0}));
  EXPECT_EQ(scene.drawn(), ".#.A/.#.#/.'.#");
}

TEST(Orders, TravelHaltsWhenAnEnemyComesIntoView) {
  Scene scene({.map = {"A.....a"}, .scenario = R"("fog": true, "sight": 4)"});
  scene.act(travel({4, 0}));
  EXPECT_EQ(scene.drawn(), "..A...a");
  EXPECT_EQ(scene.events<event::Halted>().at(0).reason, Halt::enemy);
}

TEST(Orders, RestLastsUntilRecoveredOrHurt) {
  kit::Script script{.map = {"A"},
                     .actors = R"("A": {"resources": {"mana": 0}}, "a": {"ai": "chase"})",
                     .pack = R"("resources": {"mana": {"max": 9, "regen": 1}})"};
  Scene alone(script);
  alone.act(ActionKind::rest);
  EXPECT_EQ(alone.tick(), 81);
  script.map = {"A...a"};
  Scene hunted(script);
  hunted.act(ActionKind::rest);
  EXPECT_EQ(hunted.hp('A'), 90);
}

}  // namespace

}  // namespace fray::engine
