#include <string>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

// A strikes a for 10, with these modifiers on each.
Scene blow(const std::string& dealers, const std::string& takers, const std::string& scenario = "") {
  Scene scene(
      {.map = {"Aa"},
       .actors = R"("A": {"modifiers": [)" + dealers +
                 R"(]}, "a": {"stats": {"armor": 3}, "resources": {"mana": 4}, "modifiers": [)" + takers + "]}",
       .scenario = scenario,
       .pack =
           R"("stats": {"armor": 0}, "resources": {"mana": {}}, "damage_types": {"cut": {"armor": "armor"}}, "default_damage_type": "cut")"});
  scene.move(Direction::e);
  return scene;
}

std::string explanation(const Scene& scene) {
  std::string text;
  for (const Modification& it : scene.events<event::HpChanged>().at(0).factor.modifications)
    text += fmt::format("{} {} {}; ", it.what != nullptr ? it.what->name : "scenario", name_of(it.method), it.left);
  return text;
}

TEST(Modifiers, ReplaceThenAddThenMultiplyThenArmourAndTheFactorSaysWhichDidWhat) {
  const Scene scene = blow(R"({"when": "dealing", "multiply": "150%"}, {"when": "dealing", "add": 3})",
                           R"({"when": "taking", "replace": 20}, {"when": "dealing", "add": 50})");
  EXPECT_EQ(explanation(scene), "a replace 20; A add 23; A multiply 34; armor add 31; ");
  EXPECT_EQ(scene.hp('a'), 69);
}

TEST(Modifiers, AnOrderPutsOneAfterArmour) {
  EXPECT_EQ(blow(R"({"when": "dealing", "multiply": 2, "order": 355})", "").hp('a'), 86);
}

TEST(Modifiers, AreRoundedDownOnceAndNeverGoBelowZero) {
  EXPECT_EQ(blow(R"({"when": "dealing", "multiply": 1.25}, {"when": "dealing", "multiply": 2})", "").hp('a'), 78);
  EXPECT_EQ(blow(R"({"when": "dealing", "add": -50})", R"({"when": "taking", "add": 8})").hp('a'), 95);
}

TEST(Modifiers, SeeTheirOwnerAsSelfAndTheAmountSoFar) {
  EXPECT_EQ(
      blow(
          "",
          R"({"when": "taking", "if": "amount > 9 and mana == 4 and target.kind == 'A' and cause == 'attack'", "add": "50%"})")
          .hp('a'),
      88);
  EXPECT_EQ(blow("", R"({"when": "taking", "if": "amount > 10", "add": "50%"})").hp('a'), 93);
}

TEST(Modifiers, StopAHitWithoutUsingUpAShield) {
  const Scene scene = blow("", R"({"when": "taking", "absorb": "mana"}, {"when": "taking", "stop": true})");
  EXPECT_TRUE(scene.events<event::HpChanged>().at(0).factor.blocked);
  EXPECT_EQ(std::pair(scene.hp('a'), scene.amount('a', "mana")), std::pair(100, 4));
}

TEST(Modifiers, AResourceAbsorbsLast) {
  const Scene scene = blow("", R"({"when": "taking", "absorb": "mana"})");
  EXPECT_EQ(explanation(scene), "armor add 7; a absorb 3; ");
  EXPECT_EQ(std::pair(scene.hp('a'), scene.amount('a', "mana")), std::pair(97, 0));
}

TEST(Modifiers, TheScenariosCountForEveryone) {
  EXPECT_EQ(explanation(blow("", "", R"("modifiers": [{"when": "taking", "multiply": 2}])")),
            "scenario multiply 20; armor add 17; ");
}

TEST(Modifiers, AHitIsRedirectedOnlyOnceAndMeetsItsNewTargetsDefences) {
  const std::string mirror = R"({"when": "taking", "redirect": "target"})";
  const Scene scene = blow(mirror, mirror);
  EXPECT_EQ(std::pair(scene.hp('A'), scene.hp('a')), std::pair(90, 100));
  EXPECT_EQ(explanation(scene), "a redirect 10; ");
}

TEST(Modifiers, ChangeTheOddsOfABlowThatHadNone) {
  EXPECT_EQ(blow("", R"({"when": "taking", "of": "hit", "add": "-100%"})").events<event::Missed>().size(), 1U);
  EXPECT_EQ(blow(R"({"when": "dealing", "of": "critical", "replace": 100})", "").hp('a'), 83);
}

TEST(Modifiers, ATagPicksWhatIsAtWorkAndNotWhatSetItOff) {
  Scene scene({.map = {"Aa"},
               .actors = R"("A": {"skills": ["zap"], "modifiers": [{"when": "dealing", "tag": "spell", "multiply": 2}],
                                  "triggers": [{"when": "cast", "tag": "spell", "effects": [{"damage": 1}]}]})",
               .skills = R"("zap": {"cost": 0, "target": "enemy", "tags": ["spell"], "effects": [{"damage": 10}]})"});
  scene.cast(0, 'a');
  EXPECT_EQ(scene.hp('a'), 79);
  scene.move(Direction::e);
  EXPECT_EQ(scene.hp('a'), 69);
}

TEST(Modifiers, HealingHasThemToo) {
  Scene scene(
      {.map = {"A"},
       .actors =
           R"("A": {"skills": ["mend"], "modifiers": [{"when": "taking", "of": "heal", "multiply": 0.5}, {"when": "taking", "add": 9}]})",
       .skills = R"("mend": {"effects": [{"heal": 21}]})",
       .legend = R"("A": {"hp": 50})"});
  scene.cast(0);
  EXPECT_EQ(scene.hp('A'), 60);
}

TEST(Modifiers, PercentagesOfAStatAddUpAndFactorsMultiply) {
  const auto power_with = [](const std::string& change) {
    const std::string status = R"({"stats": {"power": ")" + change + "\"}}";
    return Scene({.map = {"A"},
                  .actors = R"("A": {"traits": ["x", "y"]})",
                  .pack = R"("stats": {"power": 101}, "statuses": {"x": )" + status + R"(, "y": )" + status + "}"})
        .amount('A', "power");
  };
  EXPECT_EQ(power_with("+50%"), 202);
  EXPECT_EQ(power_with("x1.5"), 227);
}

TEST(Modifiers, AnEffectGivesAShieldItsAmountAndTheyAddUp) {
  Scene scene({.map = {"Aa"},
               .actors = R"("A": {"skills": ["guard", "guard"]}, "a": {"ai": "guard"})",
               .skills = R"("guard": {"cost": 0, "effects": [{"status": "block", "shield": "3 + shield / 3"}]})",
               .pack = R"("statuses": {"block": {"shield": 0, "stacking": "stack"}})"});
  scene.cast(0);
  scene.cast(1);
  const Hp before = scene.hp('A');
  scene.wait();
  EXPECT_EQ(before - scene.hp('A'), 3);
  EXPECT_EQ(scene.statuses('A'), "");
}

TEST(Modifiers, AnAiWeighsThem) {
  Scene scene(
      {.map = {"AaB"}, .actors = R"("A": {"modifiers": [{"when": "taking", "stop": true}]}, "a": {"ai": "guard"})"});
  for (int turn = 0; turn < 8; ++turn) scene.wait();
  EXPECT_EQ(scene.hp('B'), 50);
}

}  // namespace
}  // namespace fray::engine
