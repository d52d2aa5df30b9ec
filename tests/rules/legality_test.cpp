#include <algorithm>
#include <set>
#include <string>

#include <gmock/gmock.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

std::ptrdiff_t listed(const Scene& scene, ActionKind kind) {
  return std::ranges::count(scene.legal(), kind, &Action::kind);
}

TEST(Legality, AnActorHasOnlyTheBuiltInActionsThatItsPackLeavesIt) {
  Scene scene({.map = {".Aa"}, .actors = R"("A": {"actions": {"move": "turrets stay put", "wait": false}})"});
  EXPECT_EQ(scene.answer_to(Action::move(Direction::w)), "illegal_action: turrets stay put");
  EXPECT_EQ(scene.answer_to(Action::wait()), "illegal_action: this actor cannot wait");
  EXPECT_EQ(listed(scene, ActionKind::wait), 0);
  EXPECT_EQ(scene.answer_to(Action::move(Direction::e)), "accepted");
}

TEST(Legality, ABotThatMayNotWaitEndsItsTurn) {
  Scene scene({.map = {"A"}, .actors = R"("A": {"actions": {"wait": false}})"});
  EXPECT_EQ(scene.battle().bot_command(Seat{})->action.kind, ActionKind::end_turn);
}

constexpr const char* execute =
    R"x("execute": {"target": "enemy", "range": 2, "effects": [{"damage": 100}], "requires": [
  {"if": "target.hp < 50% target.max_hp", "else": "only the wounded"}, {"if": "hp > 20", "else": "you are too weak"}]})x";

TEST(Legality, AConditionOnTheUserComesBeforeTheAimAndOneOnTheTargetAfter) {
  const auto answer = [](int hp, char target) {
    Scene scene({.map = {"Aabc"},
                 .actors = R"("A": {"skills": ["execute"]})",
                 .skills = execute,
                 .legend = R"("A": {"hp": )" + std::to_string(hp) + R"(}, "b": {"hp": 49})"});
    EXPECT_EQ(listed(scene, ActionKind::cast), hp > 20 ? 1 : 0);
    return scene.answer_to(scene.aimed(Action::cast(0), target));
  };
  EXPECT_EQ(answer(20, 'c'), "illegal_action: you are too weak");
  EXPECT_EQ(answer(21, 'c'), "illegal_action: that is out of range");
  EXPECT_EQ(answer(21, 'a'), "illegal_action: only the wounded");
  EXPECT_EQ(answer(21, 'b'), "accepted");
}

TEST(Legality, AMonsterKeepsToTheSameConditions) {
  Scene scene({.map = {"A.a.B"},
               .actors = R"("a": {"ai": "guard", "skills": ["execute"]})",
               .skills = execute,
               .legend = R"("B": {"hp": 49})"});
  scene.wait();
  EXPECT_EQ(std::pair(scene.hp('A'), scene.hp('B')), std::pair(100, 0));
}

TEST(Legality, AConditionOnTheCellLeavesOnlyThoseCellsAndIgnoresTheUnseen) {
  const auto cells = [](const std::string& map) {
    return Scene(
               {.map = {map},
                .actors = R"("A": {"skills": ["fish"]})",
                .skills =
                    R"("fish": {"target": "cell", "range": 9, "effects": [], "requires": [{"if": "cell.terrain == 'water' or target.is_enemy"}]})",
                .scenario = R"("fog": true, "sight": 3)"})
        .legal();
  };
  EXPECT_EQ(std::ranges::count(cells("A~.a..~"), ActionKind::cast, &Action::kind), 2);
  EXPECT_EQ(cells("A~.a..~"), cells("A~.a.b~"));
}

TEST(Legality, AConditionOnARayIsAboutWhomItMeets) {
  const Scene scene(
      {.map = {"..A.a"},
       .actors = R"("A": {"skills": ["beam"]})",
       .skills =
           R"("beam": {"target": "direction", "range": 3, "effects": [], "requires": [{"if": "target.is_enemy"}]})"});
  EXPECT_EQ(listed(scene, ActionKind::cast), 1);
}

TEST(Legality, AStatusForbidsWhatHasATag) {
  Scene scene(
      {.map = {"A"},
       .actors = R"("A": {"skills": ["spell", "shout"], "traits": ["silenced"]})",
       .skills = R"("spell": {"tags": ["magic"], "effects": []}, "shout": {"effects": []})",
       .pack =
           R"("statuses": {"silenced": {"restricts": [{"actions": ["cast", "use"], "tag": "magic", "else": "you are silenced"}]}})"});
  EXPECT_EQ(scene.answer_to(Action::cast(0)), "illegal_action: you are silenced");
  EXPECT_EQ(scene.answer_to(Action::cast(1)), "accepted");
}

TEST(Legality, APromptOffersAFewOptionsAndEachMayHaveConditions) {
  std::set<std::vector<int>> offers;
  for (int seed = 0; seed < 30; ++seed) {
    Scene scene(
        {.map = {"A"},
         .actors = R"("A": {"on_start": [{"choose": "gift", "offer": 2}]})",
         .pack =
             R"("prompts": {"gift": {"options": [{"requires": [{"if": false}]}, {"effects": [{"drain": 1}]}, {"effects": [{"drain": 2}]}]}})",
         .seed = std::to_string(seed)});
    const std::vector<int> offered = scene.entity('A').actor().prompts.at(0).offered;
    offers.insert(offered);
    EXPECT_EQ(listed(scene, ActionKind::choose), offered[0] == 0 ? 1 : 2);
    scene.act(Action::choose(1));
    EXPECT_EQ(scene.hp('A'), 100 - offered[1]);
  }
  EXPECT_EQ(offers.size(), 3U);
}

TEST(Legality, AnOptionMayBeOfferedBesideThoseThatAreDrawn) {
  for (int seed = 0; seed < 10; ++seed) {
    const Scene scene({.map = {"A"},
                       .actors = R"("A": {"on_start": [{"choose": "gift", "offer": 1}]})",
                       .pack = R"("prompts": {"gift": {"options": [{}, {"always": true}, {}]}})",
                       .seed = std::to_string(seed)});
    EXPECT_THAT(scene.entity('A').actor().prompts.at(0).offered,
                testing::AllOf(testing::SizeIs(2), testing::Contains(1)));
  }
}

TEST(Legality, AForgottenSkillIsRefusedAtOnceAndItsSlotGoesBetweenTurns) {
  Scene scene({.map = {"A"},
               .actors = R"("A": {"skills": ["old", "purge", "slow"]})",
               .skills = R"("old": {"effects": []}, "purge": {"cost": 0, "effects": [{"forget": "old"}]},
                            "slow": {"windup": 15, "effects": [{"drain": 7}]})"});
  scene.cast(1);
  EXPECT_EQ(scene.answer_to(Action::cast(0)), "illegal_action: that skill is forgotten");
  scene.cast(2);
  EXPECT_EQ(scene.entity('A').actor().slots.size(), 2U);
  scene.wait();
  EXPECT_EQ(scene.hp('A'), 93);
}

}  // namespace
}  // namespace fray::engine
