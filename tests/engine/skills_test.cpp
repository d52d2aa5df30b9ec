#include <gtest/gtest.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

constexpr int mend = 0;
constexpr int pact = 1;
constexpr int scald = 2;
constexpr int second_mend = 3;
constexpr int pray = 4;

Scene cleric(Hp hp, const std::string& death = "at_once") {
  return Scene({.map = {"AB"},
                .actors = R"("A": {"skills": ["mend", "pact", "scald", "mend", "pray"],
                                   "items": {"potion": 2, "water": 1000}})",
                .skills = R"("mend": {"cancellable": true, "effects": [{"heal": 30}]},
                             "pact": {"cancellable": true, "effects": [{"drain": 40}]},
                             "scald": {"cost": 0, "effects": [{"damage": 25}]},
                             "pray": {"effects": [{"heal": 1}]})",
                .items = R"("potion": {"cost": 0, "effects": [{"heal": 20}]}, "water": {"cost": 0, "effects": []})",
                .legend = R"("A": {"hp": )" + std::to_string(hp) + "}",
                .pack = R"("death": ")" + death + "\""});
}

using Hps = std::vector<Hp>;

Hps hp_after_each(Scene scene, const std::vector<Action>& actions) {
  Hps hps;
  for (const Action& action : actions) {
    scene.act(action);
    hps.push_back(scene.hp('A'));
  }
  return hps;
}

TEST(Skills, HealingPastFullDoesNotAbsorbLaterDamage) {
  EXPECT_EQ(hp_after_each(cleric(100), {Action::cast(mend), Action::cast(scald)}), (Hps{100, 75}));
}

TEST(Skills, APotionHealsWhatADrainTook) {
  EXPECT_EQ(hp_after_each(cleric(100), {Action::cast(pact), Action::use("potion")}), (Hps{60, 80}));
}

TEST(Skills, AFactorTellsItsSourceAndBothAmounts) {
  Scene scene = cleric(90);
  scene.cast(second_mend);
  const Factor factor = scene.events<event::HpChanged>().at(0).factor;
  EXPECT_EQ(factor.source.what->name, "mend");
  EXPECT_EQ(factor.source.slot, second_mend);
  EXPECT_EQ(factor.asked, 30);
  EXPECT_EQ(factor.applied, 10);
}

TEST(Skills, ASlotCanBeCastOncePerTurn) {
  Scene scene = cleric(10);
  scene.cast(mend);
  EXPECT_EQ(scene.answer_to(Action::cast(mend)), "illegal_action: that slot was already cast in this turn");
  scene.wait();
  scene.wait();
  scene.cast(mend);
  EXPECT_EQ(scene.hp('A'), 70);
}

TEST(Skills, OnlyASkillWithACostClosesTheTurn) {
  Scene scene = cleric(10);
  scene.cast(mend);
  EXPECT_EQ(scene.turn(), 'A');
  scene.cast(pray);
  EXPECT_EQ(scene.turn(), 'B');
}

TEST(Skills, ItemsRunOut) {
  Scene scene = cleric(10);
  scene.use("potion");
  scene.use("potion");
  EXPECT_EQ(scene.events<event::Used>().at(0).left.value, 0);
  EXPECT_EQ(scene.answer_to(Action::use("potion")), "illegal_action: you have none of that item");
}

TEST(Skills, ATurnAllowsAtLeast256FreeActionsAndCanAlwaysBeClosed) {
  Scene scene = cleric(10);
  int used = 0;
  while (!scene.attempt(Action::use("water"))) ++used;
  EXPECT_GE(used, 256);
  EXPECT_EQ(scene.answer_to(Action::cast(mend)), "illegal_action: this turn has no free actions left");
  scene.wait();
  scene.wait();
  EXPECT_EQ(scene.answer_to(Action::cast(mend)), "accepted");
}

TEST(Cancelling, AHealTakesBackOnlyWhatItApplied) {
  EXPECT_EQ(
      hp_after_each(cleric(90), {Action::cast(mend), Action::cast(scald), Action::use("potion"), Action::cancel(mend)}),
      (Hps{100, 75, 95, 85}));
}

TEST(Cancelling, ADrainGivesBackOnlyWhatItTook) {
  EXPECT_EQ(hp_after_each(cleric(30), {Action::cast(pact), Action::use("potion"), Action::cancel(pact)}),
            (Hps{1, 21, 50}));
}

TEST(Cancelling, IsRefusedWhenItWouldKill) {
  Scene scene = cleric(20);
  scene.cast(mend);
  EXPECT_EQ(scene.hp('A'), 50);
  scene.cast(scald);
  EXPECT_EQ(scene.answer_to(Action::cancel(mend)), "cancel_refused: cancelling would change who is alive");
  scene.use("potion");
  EXPECT_EQ(scene.answer_to(Action::cancel(mend)), "cancel_refused: cancelling would change who is alive");
  EXPECT_EQ(scene.hp('A'), 45);
}

TEST(Cancelling, OneSlotLeavesTheSameSkillInAnother) {
  EXPECT_EQ(hp_after_each(cleric(10), {Action::cast(mend), Action::cast(second_mend), Action::cancel(mend),
                                       Action::cancel(second_mend)}),
            (Hps{40, 70, 40, 10}));
}

TEST(Cancelling, AndCastingAgainMovesTheSkillToTheEnd) {
  EXPECT_EQ(
      hp_after_each(cleric(100), {Action::cast(mend), Action::cast(scald), Action::cancel(mend), Action::cast(mend)}),
      (Hps{100, 75, 75, 100}));
}

TEST(Cancelling, NeedsACancellableSkillCastInThisTurn) {
  Scene scene = cleric(100);
  scene.cast(mend);
  scene.cast(scald);
  EXPECT_EQ(scene.answer_to(Action::cancel(scald)), "cancel_refused: that skill cannot be cancelled");
  EXPECT_EQ(scene.answer_to(Action::cancel(9)), "cancel_refused: there is no skill in that slot");
  scene.wait();
  scene.wait();
  EXPECT_EQ(scene.answer_to(Action::cancel(mend)), "cancel_refused: that skill was not cast in this turn");
}

TEST(Cancelling, TellsHowTheCasterStandsNow) {
  Scene scene = cleric(10);
  scene.cast(mend);
  scene.cancel(mend);
  EXPECT_EQ(scene.story(), "cancelled revised");
  EXPECT_EQ(scene.events<event::Revised>().at(0).entity->actor().ledger.hp(), 10);
}

TEST(Cancelling, IsNotAFreeActionWithoutEnd) {
  Scene scene = cleric(10);
  int rounds = 0;
  while (rounds < 10'000 && !scene.attempt(Action::cast(mend)) && !scene.attempt(Action::cancel(mend))) ++rounds;
  EXPECT_GE(rounds, 128);
  EXPECT_LT(rounds, 10'000);
}

TEST(Death, ByOnesOwnFreeActionEndsTheTurn) {
  Scene scene = cleric(5);
  scene.cast(scald);
  EXPECT_EQ(scene.drawn(), "XB");
  EXPECT_EQ(scene.turn(), 'B');
}

TEST(Death, HappensOnceAndALaterHealAppliesNothing) {
  Scene scene({.map = {"A"},
               .actors = R"("A": {"hp": 5, "skills": ["gamble"]})",
               .skills = R"("gamble": {"effects": [{"damage": 20}, {"heal": 3}]})"});
  scene.cast(0);
  EXPECT_EQ(scene.events<event::Died>().size(), 1U);
  EXPECT_EQ(scene.events<event::HpChanged>().at(1).factor.applied, 0);
}

TEST(Death, AtTheTurnsEndLetsALaterHealRescue) {
  Scene scene = cleric(5, "at_turn_end");
  scene.cast(scald);
  scene.use("potion");
  scene.wait();
  EXPECT_EQ(scene.hp('A'), 20);
  EXPECT_EQ(scene.drawn(), "AB");
}

TEST(Death, AtTheTurnsEndAllowsALethalCancel) {
  Scene scene = cleric(20, "at_turn_end");
  scene.cast(mend);
  scene.cast(scald);
  scene.cancel(mend);
  EXPECT_EQ(scene.drawn(), "AB");
  scene.wait();
  EXPECT_EQ(scene.drawn(), "XB");
}

}  // namespace
}  // namespace fray::engine
