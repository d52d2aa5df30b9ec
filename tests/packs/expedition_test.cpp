#include <gtest/gtest.h>

#include "game.hpp"

namespace fray::engine {
namespace {

constexpr EntityId first_foe{6};

void all_attack(Game& game) {
  for (int hero = 0; hero < 5 && !game.world().open_turns.empty(); ++hero) game.act(Action::attack(first_foe));
}

Game after(const std::string& scenario, const std::vector<const char*>& skills, std::string_view setup = "{}") {
  Game game("expedition", scenario, setup);
  for (const char* skill : skills) game.cast(skill);
  return game;
}

// 400 of 700 HP.
constexpr const char* wounded = R"({"spawns": [{"index": 0, "hp": 10}, {"index": 4, "hp": 50}]})";

TEST(Expedition, TheSameCastsInAnotherOrderDecideTheRiddle) {
  Game right = after("riddle", {"blood_rage", "prayer"});
  all_attack(right);
  EXPECT_EQ(std::pair(right.winner(), right.hp()), std::pair(std::string("party"), 1));
  Game wrong = after("riddle", {"prayer", "blood_rage"});
  all_attack(wrong);
  EXPECT_EQ(wrong.winner(), "wilds");
}

TEST(Expedition, TheRiddleNeedsBothSkills) {
  for (const char* skill : {"blood_rage", "prayer"}) {
    Game game = after("riddle", {skill});
    all_attack(game);
    EXPECT_EQ(game.winner(), "wilds") << skill;
  }
}

TEST(Expedition, CancellingAndCastingAgainPutsTheOrderRight) {
  Game game = after("riddle", {"prayer", "blood_rage"});
  EXPECT_EQ(game.hp(), 130);
  game.cancel("prayer");
  game.cast("prayer");
  EXPECT_EQ(game.hp(), 181);
}

TEST(Expedition, AegisBlocksThePriceAfterItAndTheHealAfterIt) {
  EXPECT_EQ(after("trek", {"prayer", "aegis", "blood_rage"}, wounded).hp(), 580);
  EXPECT_EQ(after("trek", {"blood_rage", "aegis", "prayer"}, wounded).hp(), 250);
}

TEST(Expedition, UnbindAndAnthemCountOnlyOnTheRightSideOfWhatTheyChange) {
  EXPECT_EQ(after("trek", {"blood_rage", "unbind"}).hp(), 700);
  EXPECT_EQ(after("trek", {"unbind", "blood_rage"}).hp(), 550);
  EXPECT_EQ(after("trek", {"anthem", "prayer"}).hp(), 850);
  EXPECT_EQ(after("trek", {"prayer", "anthem"}).hp(), 740);
}

TEST(Expedition, LeechHealsDuringTheAttack) {
  Game game = after("trek", {"leech"}, wounded);
  game.act(Action::attack(first_foe));
  EXPECT_EQ(game.hp(), 424);
}

TEST(Expedition, TheSummitWaitsForAContinueThatRaisesTheWholeParty) {
  Game game("expedition", "summit");
  for (int turn = 0; turn < 20 && !game.world().open_turns.empty(); ++turn) game.act({.kind = ActionKind::end_turn});
  ASSERT_TRUE(game.world().awaits_continue);
  game.apply(Boon{"second_dawn", "priest"});
  EXPECT_EQ(game.world().open_turns.at(0).actors.size(), 5);
  EXPECT_GT(game.hp(), 500);
}

}  // namespace
}  // namespace fray::engine
