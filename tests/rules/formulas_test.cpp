#include <set>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

// A casts it at a, and this is what it takes from the ledger.
int damage_of(const std::string& formula, const std::string& seed = "scene") {
  Scene scene(
      {.map = {"A..a", "...~"},
       .actors =
           R"("A": {"hp": 80, "stats": {"atk": 30, "dexterity": 7}, "resources": {"mana": 6}, "skills": ["zap"], "items": {"herb": 3},
                                  "variables": {"element": "fire", "seen": [4, "rat"]}},
                            "a": {"hp": 1000000000, "stats": {"def": 20}, "tags": ["undead"], "traits": ["wet"]})",
       .skills =
           R"("zap": {"target": "enemy", "range": 5, "tags": ["spell"], "effects": [{"damage": )" + formula + "}]}",
       .items = R"("herb": {"effects": []})",
       .legend = R"("A": {"hp": 50})",
       .scenario = R"("variables": {"weather": "rain"})",
       .pack =
           R"x("stats": {"atk": 0, "def": 0, "dexterity": 0}, "resources": {"mana": {}}, "statuses": {"wet": {"tags": ["damp"]}},
                          "variables": {"element": "none", "weather": "sun", "seen": [], "combo": 2},
                          "formulas": {"guard": "def + 100", "physical": "atk * 120 / target.guard", "edge": "atk - target.atk"})x",
       .seed = seed});
  scene.cast(0, 'a');
  return scene.events<event::HpChanged>().at(0).factor.asked;
}

void expect_values(const std::vector<std::pair<std::string, int>>& cases) {
  for (const auto& [formula, value] : cases) EXPECT_EQ(damage_of('"' + formula + '"'), value) << formula;
}

TEST(Formulas, FollowTheUsualOrderOfOperations) {
  expect_values({{"max(1, atk * 120 / (target.def + 100))", 30},
                 {"2 + 3 * 4", 14},
                 {"(2 + 3) * 4", 20},
                 {"atk - 10 - 5", 15},
                 {"atk / 3 / 2", 5},
                 {"40 + atk * -1", 10},
                 {"-atk + 31", 1},
                 {"min(9, atk, 4, dexterity)", 4},
                 {"abs(dexterity - atk)", 23}});
}

TEST(Formulas, AreExactAndRoundedDownOnce) {
  expect_values({{"dexterity / 2 * 2", 7},
                 {"dexterity / 3 + dexterity / 3 + dexterity / 3", 7},
                 {"floor(dexterity / 2) * 2", 6},
                 {"ceil(dexterity / 2)", 4},
                 {"10 + floor(-dexterity / 2)", 6},
                 {"0.1 * atk + 0.2 * atk", 9},
                 {"round(dexterity / 2) + round(dexterity / 3)", 6},
                 {"mod(atk, dexterity) + mod(-1, 10) + mod(atk, 0)", 11},
                 {"10 / 3", 3}});
}

TEST(Formulas, DivideByZeroToZeroAndNeverOverflow) {
  const std::string huge = "target.hp * target.hp * target.hp * target.hp * target.hp";
  expect_values({{"5 + atk / (atk - 30)", 5},
                 {huge, 1'000'000'000},
                 {"5 - " + huge, 0},
                 {"atk * (" + huge + ") / (" + huge + ")", 30},
                 {"(" + huge + " + dexterity) - " + huge, 7},
                 {"atk / (0 - dexterity) + 10", 5},
                 {"if(" + huge + " < " + huge + " + 1 / (" + huge + "), 1, 2)", 1}});
}

TEST(Formulas, CompareAndChoose) {
  expect_values({{"(atk > 29) + (atk > 30) + (atk >= 30) + (atk <= 29) + (atk < 31) + (atk != 30) + (atk = 30)", 4},
                 {"if(atk > 1 and not dexterity == 7, 1, 2)", 2},
                 {"if(false or mana and true, 1, 2)", 1},
                 {"if(hp < 70% max_hp and element == 'fire', 1, 2)", 1}});
}

TEST(Formulas, ReadBothActorsTheCellAndTheMatch) {
  expect_values(
      {{"hp + missing_hp + self.mana + level", 87},
       {"distance + 10 * target.x + cell.y", 33},
       {"target.tagged(undead) + target.tagged(damp) + tagged(undead) + source.tagged(spell)", 3},
       {"target.stacks(wet) + stacks(wet)", 1},
       {"count(herb) + count(bag) + count(seen) + combo", 10},
       {"contains(seen, 'rat') + contains(seen, 2 + 2) + contains(seen, target.kind)", 2},
       {"(match.weather == 'rain') + (target.element == 'none') + (cell.terrain == 'floor') + target.is_enemy", 4},
       {"round + tick + wave", 2}});
}

TEST(Formulas, ANamedOneIsWorkedOutForWhoeverItFollows) {
  expect_values({{"physical", 30}, {"guard", 100}, {"target.guard", 120}, {"edge", 30}, {"40 + target.edge", 10}});
}

TEST(Formulas, KeepTheMeaningOfEachOlderAmount) {
  expect_values({{"2*atk", 60},
                 {"atk * 2", 60},
                 {"50% atk", 15},
                 {"50%*atk", 15},
                 {"1.25*atk", 37},
                 {"5 - 2 * atk", 0},
                 {"50% dexterity + 50% dexterity", 7},
                 {"1% + dexterity - target. def + 1", 9'999'988},
                 {" 3 D1 + d 1 - 2 ", 2},
                 {"12.0", 12}});
  EXPECT_EQ(damage_of("12.0"), 12);
  std::string long_sum = "atk";
  for (int term = 0; term < 500; ++term) long_sum += " + 1";
  EXPECT_EQ(damage_of('"' + long_sum + '"'), 530);
}

TEST(Formulas, RollEachDieAndOnlyInTheBranchTaken) {
  std::set<int> seen;
  for (int seed = 0; seed < 60; ++seed) {
    const std::string key = std::to_string(seed);
    seen.insert(damage_of(R"("d2 * 10 - d3")", key));
    if (seed < 5) {
      EXPECT_EQ(damage_of(R"x("if(atk, 0, d20) + d100")x", key), damage_of(R"("d100")", key));
    }
  }
  EXPECT_THAT(seen, testing::ElementsAre(7, 8, 9, 17, 18, 19));
}

TEST(Formulas, AStatMayStillBeCalledByOneOfTheirWords) {
  Scene scene(
      {.map = {"Aa"},
       .actors =
           R"("A": {"attack": "hp + min + 50% and + not - level", "stats": {"hp": 1, "min": 2, "and": 8, "not": 16, "level": 3}})",
       .pack = R"("stats": {"hp": 0, "min": 0, "and": 0, "not": 0, "level": 0})"});
  scene.move(Direction::e);
  EXPECT_EQ(scene.hp('a'), 80);
}

TEST(Formulas, ACancellableFactorFollowsItsStatsButNotTheHpThatItRead) {
  Scene scene(
      {.map = {"Aa"},
       .actors = R"("A": {"skills": ["reap", "focus"], "stats": {"power": 1}})",
       .skills = R"("reap": {"cancellable": true, "target": "enemy", "effects": [{"damage": "target.hp * power / 10"}]},
                            "focus": {"cancellable": true, "effects": [{"status": "focused"}]})",
       .pack = R"("stats": {"power": 0}, "statuses": {"focused": {"turns": 0, "stats": {"power": "x3"}}})"});
  scene.cast(0, 'a');
  EXPECT_EQ(scene.hp('a'), 90);
  scene.cast(1);
  EXPECT_EQ(scene.hp('a'), 70);
  scene.cancel(1);
  EXPECT_EQ(scene.hp('a'), 90);
}

}  // namespace
}  // namespace fray::engine
