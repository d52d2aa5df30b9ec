#include <string>

#include <gmock/gmock.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

// The monster fells A at its first blow. B and C are in reserve, and only C has a strong attack.
Scene ambush(const std::string& scenario, const std::string& condition = "true") {
  return Scene(
      {.map = {"aABC"},
       .actors = R"("A": {"hp": 5, "triggers": [{"when": "death", "effects": [{"choose": "next", "to": "self"}]}]},
                             "C": {"attack": 50}, "a": {"ai": "guard"})",
       .legend = R"("B": {"seat": 0, "reserve": true}, "C": {"seat": 0, "reserve": true})",
       .scenario = R"("victory": "last_team", )" + scenario,
       .pack = R"("prompts": {"next": {"required": true, "of": "reserve", "requires": [{"if": ")" + condition +
               R"("}], "effects": [{"deploy": true}]}})"});
}

void play_until_asked(Scene& scene) {
  if (scene.world().in_real_time()) return scene.apply(Advance{5});
  if (scene.hp('A') > 0) scene.wait();
}

constexpr auto every_mode = std::to_array<const char*>(
    {R"("turns": {"mode": "ordered"})", R"("turns": {"mode": "loose"})", R"("turns": {"mode": "phases"})",
     R"("turns": {"mode": "simultaneous"})", R"("tick_rate": 10)"});

TEST(RequiredPrompts, InEveryModeAFallenActorsSeatCanOnlyAnswerAndThenPlaysOn) {
  for (const std::string mode : every_mode) {
    SCOPED_TRACE(mode);
    Scene scene = ambush(mode);
    play_until_asked(scene);
    ASSERT_EQ(std::tuple(scene.hp('A'), scene.outcome(), scene.turns()), std::tuple(0, "running", "A"));
    EXPECT_EQ(scene.legal(), (std::vector{Action::choose(0), Action::choose(1)}));
    EXPECT_EQ(scene.answer_to({.kind = ActionKind::end_turn}), "illegal_action: you must answer the prompt first");
    EXPECT_EQ(scene.battle().bot_command(Seat{}).value().action, Action::choose(1));

    Scene late = scene;
    late.apply(Timeout{Seat{}});
    EXPECT_TRUE(late.entity('B').alive());
    scene.act(Action::choose(1));
    EXPECT_EQ(std::pair(scene.entity('C').at, scene.turns()),
              std::pair(Cell{1, 0}, std::string(scene.world().in_real_time() ? "" : "C")));
  }
}

TEST(RequiredPrompts, OneWithNoAllowedOptionIsDropped) {
  for (const std::string mode : every_mode) {
    SCOPED_TRACE(mode);
    Scene scene = ambush(mode, "target.hp > 100");
    play_until_asked(scene);
    EXPECT_EQ(scene.outcome(), "last_team red");
  }
}

TEST(RequiredPrompts, ATurnStandsStillForOneAndGoesOnAfterItWithItsCastsFinal) {
  Scene scene({.map = {"Aa"},
               .actors = R"("A": {"skills": ["swear"]})",
               .skills = R"("swear": {"cancellable": true, "effects": [{"choose": "idle"}, {"choose": "oath"}]})",
               .pack = R"("prompts": {"idle": {"options": [{"title": "Later"}]},
                                      "oath": {"required": true, "options": [{"title": "Blood", "effects": [{"drain": 9}]}]}})"});
  scene.cast(0);
  scene.apply(Command{Seat{}, scene.aimed(Action::attack({}), 'a'), /*queue=*/true});
  EXPECT_EQ(scene.answer_to(Action::cancel(0)), "illegal_action: you must answer the prompt first");
  EXPECT_EQ(scene.hp('a'), 100);
  scene.act(Action::choose(0));
  EXPECT_EQ(std::pair(scene.hp('A'), scene.hp('a')), std::pair(91, 90));
}

TEST(RequiredPrompts, UnderLooseTurnsAFriendDoesNotWaitForOne) {
  Scene scene(
      {.map = {"aAC.........#B.."},
       .actors =
           R"("A": {"hp": 5, "triggers": [{"when": "death", "effects": [{"choose": "next", "to": "self"}]}]}, "a": {"ai": "guard"})",
       .legend = R"("C": {"seat": 0, "reserve": true})",
       .scenario = R"("turns": {"mode": "loose"})",
       .pack = R"("prompts": {"next": {"required": true, "of": "reserve", "effects": [{"deploy": true}]}})"});
  for (int step = 0; step < 2; ++step) scene.act('B', Action::move(Direction::e));
  EXPECT_EQ(scene.turns(), "AB");
  scene.act('A', Action::choose(0));
  EXPECT_EQ(scene.turns(), "CB");
}

}  // namespace
}  // namespace fray::engine
