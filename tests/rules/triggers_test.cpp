#include <string>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

constexpr const char* log_variable = R"("variables": {"log": [], "count": 0})";

// One trigger for each of those events, which notes it in the match's log.
std::string logging(std::initializer_list<std::string_view> events, std::string_view prefix = "") {
  std::string list;
  for (const std::string_view when : events)
    list +=
        fmt::format(R"({{"when": "{0}", "effects": [{{"add": "match.log", "value": "'{1}{0}'"}}]}},)", when, prefix);
  list.pop_back();
  return R"("triggers": [)" + list + "]";
}

std::string log_of(const Scene& scene) {
  std::string text;
  const VariableValue* log = find_value(scene.world().variables, "log");
  for (const Scalar& entry : log != nullptr ? std::get<std::vector<Scalar>>(*log) : std::vector<Scalar>())
    text += (text.empty() ? "" : " ") + std::get<std::string>(entry);
  return text;
}

TEST(Triggers, ComeInTheOrderOfTheMatchItsRoundsAndItsTurns) {
  for (const std::string mode : {"ordered", "loose"}) {
    Scene scene({.map = {"A"},
                 .actors = R"("A": {)" +
                           logging({"appear", "turn_start", "turn_end", "round_start", "round_end", "match_start",
                                    "match_end"}) +
                           "}",
                 .scenario = R"("turn_limit": 2, "turns": {"mode": ")" + mode + "\"}",
                 .pack = log_variable});
    scene.wait();
    scene.wait();
    EXPECT_EQ(log_of(scene),
              "match_start round_start appear turn_start turn_end round_end round_start turn_start turn_end match_end")
        << mode;
  }
}

TEST(Triggers, AnswerABlowFromBothSidesAndThenTheCast) {
  const auto story = [](const std::string& skill) {
    const auto events = {
        std::string_view("cast"), {"hit"}, {"miss"}, {"hurt"}, {"heal"}, {"healed"}, {"kill"}, {"death"}};
    Scene scene(
        {.map = {"Aa"},
         .actors = R"("A": {"skills": ["it"], )" + logging(events) + R"(}, "a": {)" + logging(events, "its_") + "}",
         .skills = R"("it": {"target": "enemy", )" + skill + "}",
         .legend = R"("a": {"hp": 50})",
         .pack = log_variable});
    scene.cast(0, 'a');
    return log_of(scene);
  };
  EXPECT_EQ(story(R"("effects": [{"damage": 1}])"), "hit its_hurt cast");
  EXPECT_EQ(story(R"("effects": [{"damage": 50}])"), "hit its_death kill cast");
  EXPECT_EQ(story(R"("hit": 0, "effects": [{"damage": 1}])"), "miss cast");
  EXPECT_EQ(story(R"("effects": [{"heal": 1}, {"heal": 1, "to": "self"}])"), "heal its_healed cast");
}

TEST(Triggers, TellOwnStepsFromAnyArrival) {
  Scene scene(
      {.actors = R"("A": {"skills": ["blink"], )" + logging({"move", "enter_cell", "enter_floor"}) + "}",
       .skills = R"("blink": {"target": "cell", "effects": [{"teleport": true}]})",
       .scenario =
           R"("map": null, "floors": [["..>"], ["<."]], "spawns": [{"actor": "A", "team": "blue", "at": [0, 0], "seat": 0}])",
       .pack = log_variable});
  scene.cast(0, Cell{1, 0});
  scene.move(Direction::e);
  scene.act(ActionKind::stairs);
  EXPECT_EQ(log_of(scene), "enter_cell enter_cell move enter_floor enter_cell move");
}

TEST(Triggers, RunForStatusesThenItemsThenTheActorThenTheScenario) {
  Scene scene(
      {.map = {"A"},
       .actors = R"("A": {"traits": ["x"], "zones": {"worn": ["ring"]}, )" + logging({"turn_start"}, "actor_") + "}",
       .items = R"("ring": {)" + logging({"turn_start"}, "item_") + "}",
       .scenario = logging({"turn_start"}, "scenario_"),
       .pack = std::string(log_variable) + R"(, "zones": {"worn": {"in_force": true}}, "statuses": {"x": {)" +
               logging({"turn_start"}, "status_") + "}}"});
  EXPECT_EQ(log_of(scene), "status_turn_start item_turn_start actor_turn_start scenario_turn_start");
}

TEST(Triggers, WhatTheyDoIsCreditedToTheirOwner) {
  Scene scene(
      {.map = {"Aa"},
       .actors =
           R"("A": {"hp": 5}, "a": {"triggers": [{"when": "hurt", "if": "dealt >= 10", "effects": [{"damage": "50% dealt"}]}]})"});
  scene.move(Direction::e);
  const Source source = scene.events<event::HpChanged>().at(1).factor.source;
  EXPECT_EQ(std::pair(source.by, source.cause), std::pair(scene.entity('a').id, Cause::trigger));
  EXPECT_EQ(scene.entity('a').actor().kills, 1);
}

TEST(Triggers, TheScenariosAreNobodysDoingAndRunOnceARound) {
  Scene scene({.map = {"ABa"},
               .actors = R"("a": {"hp": 1}, "A": {"modifiers": [{"when": "dealing", "multiply": 9}]})",
               .scenario = R"("triggers": [{"when": "round_end", "effects": [{"damage": "round"}]},
                                            {"when": "turn_end", "if": "kind == 'A'", "effects": [{"damage": 10}]}])"});
  scene.wait();
  scene.wait();
  EXPECT_EQ(std::pair(scene.hp('A'), scene.hp('B')), std::pair(89, 99));
  EXPECT_FALSE(scene.entity('a').alive());
  for (const event::HpChanged& hp : scene.events<event::HpChanged>()) EXPECT_EQ(hp.factor.source.by, EntityId::none);
}

TEST(Triggers, AfterAMissAnEffectThatActsOnceHasNoTarget) {
  Scene scene(
      {.map = {"Aa"},
       .actors = R"("A": {"skills": ["jab"]})",
       .skills =
           R"("jab": {"target": "enemy", "hit": 0, "effects": [{"add": "self.count", "value": "1 + target.hp"}]})",
       .pack = log_variable});
  scene.cast(0, 'a');
  EXPECT_EQ(scene.amount('A', "count"), 1);
}

TEST(Triggers, AChainEndsAtItsDepth) {
  const std::string echo = R"({"triggers": [{"when": "hurt", "effects": [{"damage": 1}]}]})";
  Scene scene({.map = {"Aa"}, .actors = R"("A": )" + echo + R"(, "a": )" + echo});
  scene.move(Direction::e);
  EXPECT_EQ(std::pair(scene.hp('A'), scene.hp('a')), std::pair(98, 88));
}

TEST(Triggers, ACancelTakesBackWhatACastSetOff) {
  Scene scene(
      {.map = {"A"},
       .actors =
           R"("A": {"skills": ["jab", "jab"], "triggers": [{"when": "cast", "effects": [{"add": "count", "value": 1}, {"drain": "10 * count"}]}]})",
       .skills = R"("jab": {"cancellable": true, "effects": []})",
       .pack = log_variable});
  scene.cast(0);
  scene.cast(1);
  EXPECT_EQ(scene.hp('A'), 70);
  scene.cancel(0);
  EXPECT_EQ(std::pair(scene.hp('A'), scene.amount('A', "count")), std::pair(90, 1));
}

TEST(Triggers, AStatusMayActForItsGiverAndCountsItsStacksOnlyWhereItSaysSo) {
  Scene scene({.map = {"Aa"},
               .actors = R"("A": {"skills": ["curse"]})",
               .skills = R"("curse": {"target": "enemy", "effects": [{"status": "hex", "stacks": "1 + 2"}]})",
               .legend = R"("A": {"hp": 50})",
               .pack = R"("statuses": {"hex": {"stacking": "stack", "each_turn": [{"damage": "stacks"}], "triggers": [
                 {"when": "turn_end", "by": "giver", "effects": [{"damage": 10}, {"heal": "stacks", "to": "giver"}, {"remove_status": "hex", "stacks": 1}]}]}})"});
  scene.cast(0, 'a');
  EXPECT_EQ(std::pair(scene.hp('A'), scene.hp('a')), std::pair(53, 87));
  EXPECT_EQ(scene.events<event::HpChanged>().at(1).factor.source.by, scene.entity('A').id);
  EXPECT_EQ(scene.entity('a').actor().statuses.at(0).stacks, 2);
}

}  // namespace
}  // namespace fray::engine
