#include <set>
#include <string>

#include <gmock/gmock.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

Action play(std::string card) { return {.kind = ActionKind::use, .item = std::move(card), .zone = "hand"}; }

Action put(std::string item, std::string into, std::string from = "") {
  return {.kind = ActionKind::put, .item = std::move(item), .zone = std::move(from), .into = std::move(into)};
}

Scene table(const std::string& zones, const std::string& effects = "", const std::string& seed = "scene") {
  return Scene(
      {.map = {"Aa"},
       .actors = R"("A": {"resources": {"energy": 2}, "skills": ["it", "flex"], "zones": {)" + zones + R"(}},
                             "a": {"items": {"one": 3}})",
       .skills = R"("it": {"cost": 0, "cancellable": )" +
                 std::string(effects.find("random") == std::string::npos && effects.find("shuffle") == std::string::npos
                                 ? "true"
                                 : "false") +
                 R"(, "effects": [)" + effects + R"(]},
                             "flex": {"cancellable": true, "effects": [{"drain": 1}]})",
       .items = R"x("one": {"cost": 0, "price": {"energy": 1}, "tags": ["odd"], "effects": []},
                            "two": {"cost": 0, "price": {"energy": 2}, "effects": [{"draw": 2, "from": "draw", "into": "hand"}]},
                            "three": {"cost": 0, "tags": ["odd"], "after_use": "destroy", "effects": [{"drain": "count(hand)"}]},
                            "ramp": {"cost": 0, "variables": {"power": 1}, "effects": [{"drain": "item.power"}, {"add": "item.power", "value": 2}]})x",
       .pack = R"("resources": {"energy": {}}, "variables": {"power": 0}, "zones": {
                  "hand": {"usable": true, "capacity": 3, "after_use": "discard"}, "draw": {"shown": "count", "refill": "discard"},
                  "discard": {"shown": "everyone"}})",
       .seed = seed});
}

TEST(Zones, ACardIsPaidForPlayedFromTheHandAndDiscarded) {
  Scene scene = table(R"("hand": ["one", "two", "three"], "discard": [], "draw": ["one"])");
  scene.act(play("one"));
  EXPECT_EQ(scene.answer_to(play("two")), "illegal_action: you cannot pay for that");
  EXPECT_EQ(scene.answer_to({.kind = ActionKind::use, .item = "one", .zone = "discard"}),
            "illegal_action: that cannot be used from where it is");
  scene.use("three");
  EXPECT_EQ(scene.hp('A'), 99);
  EXPECT_EQ(scene.zone('A', "hand") + "/" + scene.zone('A', "discard"), "two/one");
}

TEST(Zones, ADrawRefillsAnEmptyPileWithoutTheCardThatIsBeingPlayed) {
  Scene scene = table(R"("hand": ["two"], "draw": ["one"], "discard": ["three"])");
  scene.act(play("two"));
  EXPECT_EQ(scene.zone('A', "hand") + "/" + scene.zone('A', "draw") + "/" + scene.zone('A', "discard"),
            "one three//two");
}

TEST(Zones, ADrawStopsAtAFullHandAndLosesNothing) {
  Scene scene =
      table(R"("hand": ["one", "one"], "draw": ["two", "three"])", R"({"draw": 5, "from": "draw", "into": "hand"})");
  scene.cast(0);
  EXPECT_EQ(scene.zone('A', "hand") + "/" + scene.zone('A', "draw"), "one one two/three");
}

TEST(Zones, ADrawFromAHiddenPileIsFinalAndSoIsWhatCameBefore) {
  Scene scene = table(R"("hand": [], "draw": ["two"])", R"({"draw": 1, "from": "draw", "into": "hand"})");
  scene.cast(1);
  scene.cast(0);
  for (const int slot : {0, 1})
    EXPECT_THAT(scene.answer_to(Action::cancel(slot)), testing::StartsWith("cancel_refused"));
}

TEST(Zones, AMoveBetweenKnownZonesCanBeCancelled) {
  Scene scene = table(R"("hand": ["one", "two", "three"], "discard": ["ramp"])",
                      R"({"move": "all", "tag": "odd", "from": "hand", "into": "discard", "onto": "top"})");
  const Actor before = scene.entity('A').actor();
  scene.cast(0);
  EXPECT_EQ(scene.zone('A', "hand") + "/" + scene.zone('A', "discard"), "two/three one ramp(1)");
  scene.cancel(0);
  EXPECT_TRUE(scene.entity('A').actor() == before);
}

TEST(Zones, EachInstanceKeepsItsOwnVariables) {
  Scene scene = table(R"("hand": ["ramp", {"item": "ramp", "variables": {"power": 10}}], "discard": [])",
                      R"({"move": 1, "from": "discard", "into": "hand"})");
  Action stronger = play("ramp");
  stronger.index = 1;
  scene.act(stronger);
  scene.cast(0);
  EXPECT_EQ(scene.hp('A'), 90);
  EXPECT_EQ(scene.zone('A', "hand"), "ramp(1) ramp(12)");
  stronger.index = 2;
  EXPECT_EQ(scene.answer_to(stronger), "illegal_action: you have none of that item");
}

TEST(Zones, EveryOrderComesOfAShuffleAndEveryItemOfARandomPick) {
  std::set<std::string> orders;
  std::set<std::string> rests;
  for (int seed = 0; seed < 50; ++seed) {
    Scene scene =
        table(R"("draw": ["one", "two", "three"], "hand": ["one", "two", "three"])",
              R"({"shuffle": "draw"}, {"destroy": 2, "from": "hand", "pick": "random"})", std::to_string(seed));
    scene.cast(0);
    orders.insert(scene.zone('A', "draw"));
    rests.insert(scene.zone('A', "hand"));
  }
  EXPECT_EQ(orders.size(), 6U);
  EXPECT_THAT(rests, testing::ElementsAre("one", "three", "two"));
}

TEST(Zones, ItemsAreCreatedStolenAndTakenOutOfStacks) {
  Scene scene = table(R"("hand": [])", R"({"create": "ramp", "into": "hand", "variables": {"power": 4}},
    {"move": 2, "to": "enemies", "into": "hand", "steal": true}, {"create": "two", "into": "hand"}, {"grant": "two", "count": "2 + 3"}, {"destroy": 3})");
  scene.cast(0);
  EXPECT_EQ(scene.zone('A', "hand") + "/" + scene.zone('A', "bag") + "/" + scene.zone('a', "bag"),
            "ramp(4) one one/two*2/one");
}

Scene armoury() {
  return Scene(
      {.map = {"BAa"},
       .actors =
           R"("A": {"actions": {"give": true}, "items": {"sword": 1, "axe": 1, "wand": 1, "herb": 2}, "zones": {"weapon": []}})",
       .items =
           R"("sword": {"tags": ["weapon"], "attack": 20, "stats": {"max_hp": 10}}, "axe": {"tags": ["weapon"], "attack": 30, "stats": {"max_hp": 10}},
                            "herb": {"effects": []},
                            "wand": {"variables": {"charges": 2}, "after_use": "keep", "effects": [{"add": "item.charges", "value": -1}],
                                     "requires": [{"if": "item.charges > 0", "else": "it is spent"}]})",
       .legend = R"("B": {"energy": 100000})",
       .pack =
           R"("variables": {"charges": 0}, "zones": {"weapon": {"capacity": 1, "in_force": true, "manual": true, "cost": 0, "accepts": ["weapon"]}})"});
}

TEST(Zones, EquipmentCountsOnlyWhileWornAndAFullSlotSwaps) {
  Scene scene = armoury();
  EXPECT_EQ(scene.answer_to(put("herb", "weapon")), "illegal_action: it does not belong there");
  EXPECT_EQ(scene.answer_to(Action::use("sword")), "illegal_action: that has no use of its own");
  scene.act(put("sword", "weapon"));
  EXPECT_EQ(scene.amount('A', "max_hp"), 110);
  scene.act(put("axe", "weapon"));
  EXPECT_TRUE(scene.events<event::HpChanged>().empty());
  EXPECT_EQ(scene.zone('A', "weapon") + "/" + scene.zone('A', "bag"), "axe/herb*2 sword wand(2)");
  scene.move(Direction::e);
  scene.act(put("axe", "bag", "weapon"));
  scene.move(Direction::e);
  EXPECT_EQ(std::pair(scene.hp('a'), scene.amount('A', "max_hp")), std::pair(60, 100));
}

TEST(Zones, ACardWithNoRoomToBeDiscardedStaysAndARefillTakesItemsOutOfForce) {
  Scene scene(
      {.map = {"A"},
       .actors = R"("A": {"zones": {"hand": ["card"], "worn": ["ring"], "pile": []}})",
       .items =
           R"("ring": {"stats": {"speed": 100}}, "card": {"cost": 0, "tags": ["card"], "after_use": "pile", "effects": [{"draw": 1, "from": "pile", "into": "hand"}]})",
       .pack =
           R"("zones": {"hand": {"usable": true, "accepts": ["card"]}, "worn": {"in_force": true}, "pile": {"refill": "worn", "capacity": 1}})"});
  scene.use("card");
  EXPECT_EQ(scene.zone('A', "hand") + "/" + scene.zone('A', "pile"), "card/ring");
  EXPECT_EQ(scene.entity('A').pace.speed, 100);
}

TEST(Zones, OneTurnMovesOnlySoManyItems) {
  const std::string draw = R"({"draw": 512, "from": "pile", "into": "pile"})";
  Scene scene(
      {.map = {"A"},
       .actors =
           R"("A": {"skills": ["churn"], "zones": {"pile": {"card": 2}}, "triggers": [{"when": "draw", "effects": [)" +
           draw + "]}]}",
       .skills = R"("churn": {"cost": 0, "effects": [)" + draw + "]}",
       .items = R"("card": {})",
       .pack = R"("zones": {"pile": {}})"});
  scene.cast(0);
  EXPECT_EQ(std::ssize(scene.events<event::ItemMoved>()), limits::items_moved_per_turn);
}

TEST(Zones, WhatIsLegalTellsNothingOfTheTopCardOrTheNextRoll) {
  const auto legal_with = [](const std::string& pile, const std::string& seed) {
    Scene scene(
        {.map = {"Aa"},
         .actors = R"("a": {"hp": 20}, "A": {"skills": ["jab", "peek", "pray"], "zones": {"hand": [], "pile": )" +
                   pile + R"(},
                                  "triggers": [{"when": "draw", "if": "source.kind == 'curse'", "effects": [{"status": "might"}]}]})",
         .skills = R"("jab": {"cancellable": true, "target": "enemy", "effects": [{"damage": "atk"}]},
                            "peek": {"cost": 0, "effects": [{"draw": 1, "from": "pile", "into": "hand"}]},
                            "pray": {"cost": 0, "effects": [{"status": "might", "chance": 50}]})",
         .items = R"("curse": {}, "blank": {})",
         .pack =
             R"("stats": {"atk": 5}, "statuses": {"might": {"stats": {"atk": 20}}}, "zones": {"hand": {}, "pile": {"shown": "count"}})",
         .seed = seed});
    scene.cast(0, 'a');
    const std::vector<Action> legal = scene.legal();
    scene.cast(1);
    EXPECT_EQ(scene.hp('a'), 15);
    return legal;
  };
  for (const char* seed : {"0", "1", "2", "3"})
    EXPECT_EQ(legal_with(R"(["curse"])", seed), legal_with(R"(["blank"])", "4"));
}

TEST(Zones, AWeaponHasItsOwnOddsAndAnItemKeepsWhatItsRulesSet) {
  Scene scene(
      {.map = {"Aa"},
       .actors = R"("A": {"items": {"diary": 2}, "zones": {"weapon": ["noodle"]}})",
       .items =
           R"("noodle": {"attack": 9, "hit": 0}, "diary": {"after_use": "keep", "effects": [{"add": "item.pages", "value": 1}]})",
       .pack = R"("variables": {"pages": 0}, "zones": {"weapon": {"in_force": true}})"});
  scene.move(Direction::e);
  EXPECT_EQ(scene.hp('a'), 100);
  scene.use("diary");
  EXPECT_EQ(scene.zone('A', "bag"), "diary(1) diary(0)");
}

TEST(Zones, AWandsChargesGoWithItToTheGroundAndToAFriend) {
  Scene scene = armoury();
  scene.use("wand");
  scene.act({.kind = ActionKind::drop, .item = "wand"});
  scene.act(ActionKind::pick_up);
  scene.use("wand");
  EXPECT_EQ(scene.answer_to(Action::use("wand")), "illegal_action: it is spent");
  scene.act(scene.aimed({.kind = ActionKind::give, .item = "wand"}, 'B'));
  EXPECT_EQ(scene.zone('B', "bag"), "wand(0)");
}

TEST(Zones, ARelicCountsTheAttacksThatArePlayed) {
  Scene scene(
      {.map = {"Aa"},
       .actors = R"("A": {"zones": {"hand": {"jab": 4, "rest": 1}, "relics": ["drum"]}})",
       .items =
           R"("jab": {"cost": 0, "target": "enemy", "tags": ["attack"], "effects": [{"damage": 1}]}, "rest": {"cost": 0, "effects": []},
                           "drum": {"variables": {"beats": 0}, "triggers": [{"when": "cast", "tag": "attack", "effects": [
                             {"add": "item.beats", "value": 1}, {"damage": 10, "if": "item.beats == 3"}]}]})",
       .pack = R"("variables": {"beats": 0}, "zones": {"hand": {"usable": true}, "relics": {"in_force": true}})"});
  scene.act(play("rest"));
  for (int card = 0; card < 4; ++card) scene.act(scene.aimed(play("jab"), 'a'));
  EXPECT_EQ(std::pair(scene.hp('a'), scene.zone('A', "relics")), std::pair(86, std::string("drum(4)")));
}

}  // namespace
}  // namespace fray::engine
