#include <gtest/gtest.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

constexpr Seat late{1};

TEST(Seats, AClassIsChosenBeforeTheStartOrOnJoiningLateBesideOnesTeam) {
  Battle battle(kit::setup_of({.map = {"A....B"},
                               .actors = R"("giant": {"hp": 500})",
                               .scenario = R"("classes": ["giant"], "min_seats": 1, "late_join": true)"}));
  EXPECT_TRUE(battle.apply(Enter{Seat{}, "dragon"}));
  ASSERT_FALSE(battle.apply(Enter{Seat{}, "giant"}));
  ASSERT_FALSE(battle.apply(Start{{late}}));
  ASSERT_EQ(battle.world().entities.size(), 1);
  EXPECT_EQ(battle.world().entities[0].actor().ledger.hp(), 500);
  ASSERT_FALSE(battle.apply(Enter{late, "giant"}));
  ASSERT_FALSE(battle.apply(Command{Seat{}, Action::wait()}));
  const Entity& newcomer = battle.world().get(battle.world().open_turns.at(0).actor);
  EXPECT_EQ(std::tuple(newcomer.seat, newcomer.at, newcomer.actor().ledger.hp()), std::tuple(late, Cell{1, 0}, 500));
  EXPECT_TRUE(battle.apply(Enter{late}));
}

TEST(Seats, ALateJoinerWhoResignsOnTheWayInLeavesNobodyToWaitFor) {
  constexpr Seat third{2};
  Battle battle(kit::setup_of({.map = {"AB..C"}, .scenario = R"("min_seats": 1, "late_join": true)"}));
  ASSERT_FALSE(battle.apply(Start{{third}}));
  ASSERT_FALSE(battle.apply(Enter{third}));
  ASSERT_FALSE(battle.apply(Command{Seat{}, Action::wait()}));
  ASSERT_EQ(battle.world().arriving.size(), 1);
  ASSERT_FALSE(battle.apply(Resign{third}));
  ASSERT_FALSE(battle.apply(Command{late, Action::wait()}));
  EXPECT_EQ(battle.world().open_turns.at(0).seat, Seat{});
  EXPECT_EQ(battle.world().entities.size(), 2);
}

TEST(Seats, ATimeoutEndsTheTurnAsAWaitWould) {
  Scene scene({.map = {"AB"}});
  EXPECT_TRUE(scene.play(Timeout{late}));
  scene.apply(Timeout{Seat{}});
  EXPECT_EQ(scene.turn(), 'B');
}

TEST(Seats, ResigningOutOfTurnLosesEvenWhileInvincible) {
  Scene scene({.map = {"AB"},
               .actors = R"("B": {"traits": ["safe"]})",
               .legend = R"("B": {"team": "red"})",
               .scenario = R"("victory": "last_team")",
               .pack = R"("statuses": {"safe": {"invincible": true}})"});
  scene.apply(Resign{late});
  EXPECT_EQ(scene.outcome(), "resigned blue");
}

TEST(Seats, ATurnLimitIsADraw) {
  Scene scene({.map = {"AB"}, .scenario = R"("turn_limit": 2)"});
  scene.wait();
  scene.wait();
  EXPECT_EQ(scene.outcome(), "turn_limit");
}

}  // namespace

}  // namespace fray::engine
