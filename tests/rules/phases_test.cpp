#include <string>

#include <gmock/gmock.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

// A and B are one seat, C is their friend, and D their rival.
Scene sides(const std::string& actors = "", const std::string& more = "") {
  return Scene({.map = {"ABCDa"},
                .actors = actors,
                .skills = R"("hex": {"target": "enemy", "range": 9, "cooldown": 1, "effects": [{"status": "cursed"}]},
                             "mend": {"cancellable": true, "effects": [{"drain": 5}]},
                             "doom": {"windup": 10, "target": "enemy", "range": 9, "effects": [{"damage": 30}]})",
                .legend = R"("B": {"seat": 0}, "D": {"team": "green"})",
                .scenario = R"("turns": {"mode": "phases"})" + more,
                .pack = R"("statuses": {"cursed": {"turns": 2, "each_turn": [{"damage": 1}]}})"});
}

const Action pass{.kind = ActionKind::end_turn};

void pass_round(Scene& scene) {
  const Tick round = scene.tick() / 10;
  while (scene.tick() / 10 == round) scene.act(pass);
}

TEST(Phases, AllSeatsOfATeamActAtOnceAndInAnyOrderWhateverTheirSpeed) {
  Scene scene = sides(R"("A": {"speed": 10}, "C": {"speed": 900}, "a": {"ai": "guard", "speed": 500})");
  EXPECT_EQ(scene.turns(), "AC");
  EXPECT_EQ(scene.order('D', Action::wait()), "not_your_turn: it is not your turn");
  EXPECT_EQ(scene.play(Command{Seat{1}, {.actor = scene.entity('A').id}})->reason, "it is not that actor's turn");
  scene.order('B', Action::wait());
  EXPECT_EQ(scene.order('B', Action::wait()), "not_your_turn: that actor has had its turn");
  scene.order('C', Action::wait());
  EXPECT_EQ(scene.turns(), "A");
  scene.order('A', Action::wait());
  EXPECT_EQ(std::pair(scene.turns(), scene.hp('D')), std::pair(std::string("D"), 100));
  scene.order('D', Action::wait());
  EXPECT_EQ(std::pair(scene.turns(), scene.hp('D')), std::pair(std::string("AC"), 90));

  const std::vector<event::PhaseBegan> phases = scene.events<event::PhaseBegan>();
  ASSERT_EQ(phases.size(), 2U);
  EXPECT_EQ(std::pair(phases[0].round, phases[0].team), std::pair(Tick{1}, scene.entity('a').team));
  EXPECT_EQ(std::pair(phases[1].round, phases[1].team), std::pair(Tick{2}, scene.entity('A').team));
}

TEST(Phases, EndTurnAndATimeoutPassOnlyForThatSeatAndLeaveAFriendsCancel) {
  for (const Input& input : {Input(Command{Seat{0}, pass}), Input(Timeout{Seat{0}})}) {
    Scene scene = sides(R"("C": {"skills": ["mend"]})");
    scene.order('C', Action::cast(0));
    scene.apply(input);
    EXPECT_EQ(scene.order('C', Action::cancel(0)), "accepted");
    EXPECT_EQ(std::pair(scene.turns(), scene.hp('C')), std::pair(std::string("C"), 100));
  }
}

TEST(Phases, StatusesAndCooldownsCountTheBearersPhases) {
  Scene scene = sides(R"("A": {"skills": ["hex"]}, "D": {"speed": 1000})");
  const Action hex = scene.aimed(Action::cast(0), 'D');
  scene.order('A', hex);
  pass_round(scene);
  EXPECT_EQ(std::pair(scene.statuses('D'), scene.hp('D')), std::pair(std::string("cursed 1"), 99));
  EXPECT_EQ(scene.order('A', hex), "illegal_action: that skill is cooling down");
  pass_round(scene);
  EXPECT_EQ(std::pair(scene.statuses('D'), scene.hp('D')), std::pair(std::string(), 98));
  EXPECT_EQ(scene.order('A', hex), "accepted");
}

TEST(Phases, AWindUpOfARoundFiresAsItsTeamsNextPhaseBegins) {
  Scene scene = sides(R"("D": {"skills": ["doom"]})");
  scene.act(pass);
  scene.act(pass);
  scene.order('D', scene.aimed(Action::cast(0), 'A'));
  scene.act(pass);
  EXPECT_EQ(scene.hp('A'), 100);
  scene.act(pass);
  EXPECT_EQ(std::pair(scene.turns(), scene.hp('A')), std::pair(std::string("D"), 70));
}

TEST(Phases, QueuedCommandsRunInTheSeatsNextPhaseAndErrandsAreRefused) {
  Scene scene = sides();
  scene.apply(Command{Seat{2}, scene.aimed(Action::attack({}), 'C'), /*queue=*/true});
  EXPECT_THAT(scene.answer_to({.kind = ActionKind::rest}), testing::StartsWith("illegal_action"));
  scene.act(pass);
  scene.act(pass);
  EXPECT_EQ(std::pair(scene.turns(), scene.hp('C')), std::pair(std::string("AC"), 90));
}

TEST(Phases, AWaveIsOnTheFieldForThePhaseThatItComesIn) {
  Scene scene(
      {.map = {"A."},
       .actors = R"("raider": {"ai": "chase"})",
       .scenario =
           R"("turns": {"mode": "phases"}, "waves": [{"tick": 11, "spawns": [{"actor": "raider", "team": "red", "at": [1, 0]}]}])"});
  scene.wait();
  EXPECT_EQ(std::tuple(scene.drawn(), scene.tick(), scene.hp('A')), std::tuple("Ar", 11, 100));
}

TEST(Phases, ATurnLimitCountsEachSeatsTurn) {
  Scene scene = sides("", R"(, "turn_limit": 3)");
  for (int turn = 0; turn < 2; ++turn) scene.act(pass);
  EXPECT_EQ(scene.outcome(), "running");
  scene.act(pass);
  EXPECT_EQ(scene.outcome(), "turn_limit");
}

}  // namespace
}  // namespace fray::engine
