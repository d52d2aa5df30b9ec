#include <set>
#include <string>

#include <gmock/gmock.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

enum Move : std::uint8_t { strike, quick, swap, daze, boost };

// A against B, with C and D in their reserves.
Scene creatures(const std::string& a = "", const std::string& b = "", const std::string& seed = "scene",
                const std::string& more = "") {
  const std::string usual = R"("skills": ["strike", "quick", "swap", "daze", "boost"], "resources": {"zeal": 3},
                               "triggers": [{"when": "death", "effects": [{"choose": "next", "to": "self"}]}])";
  return Scene(
      {.map = {"ABCD"},
       .actors =
           R"("A": {)" + usual + a + R"(}, "B": {)" + usual + b + R"(}, "C": {)" + usual + R"(}, "D": {)" + usual + "}",
       .skills = R"("strike": {"target": "enemy", "effects": [{"damage": 60}]},
                             "quick": {"target": "enemy", "priority": 1, "price": {"zeal": 2}, "effects": [{"damage": 5}]},
                             "swap": {"target": "reserve", "priority": 5, "effects": [{"reserve": true, "to": "self"}, {"deploy": true}]},
                             "daze": {"target": "enemy", "priority": 2, "effects": [{"status": "dazed"}]},
                             "boost": {"cost": 0, "price": {"zeal": 2}, "effects": [{"drain": 1}]})",
       .legend =
           R"("B": {"team": "red"}, "C": {"seat": 0, "reserve": true}, "D": {"team": "red", "seat": 1, "reserve": true})",
       .scenario = R"("turns": {"mode": "simultaneous"}, "map": null, "victory": "last_team")" + more,
       .pack = R"("resources": {"zeal": {}}, "statuses": {"dazed": {"turns": 0, "stun": true}},
                           "prompts": {"next": {"required": true, "of": "reserve", "effects": [{"deploy": true}]}})",
       .seed = seed});
}

void pick(Scene& scene, char actor, Move move, char target) {
  ASSERT_EQ(scene.order(actor, scene.aimed(Action::cast(move), target)), "accepted");
}

std::string casters(const Scene& scene) {
  std::string letters;
  for (const event::Cast& cast : scene.events<event::Cast>()) letters += static_cast<char>('@' + number_of(cast.id));
  return letters;
}

TEST(Simultaneous, NothingHappensUntilTheLastChoiceAndAnyOtherCanBeWithdrawn) {
  Scene scene = creatures();
  const std::vector<Entity> before = scene.world().entities;
  pick(scene, 'A', strike, 'B');
  EXPECT_TRUE(scene.world().entities == before);
  EXPECT_EQ(scene.turns(), "B");
  scene.apply(Command{Seat{0}, {.kind = ActionKind::withdraw}});
  EXPECT_EQ(scene.turns(), "AB");
  pick(scene, 'A', quick, 'B');
  pick(scene, 'B', strike, 'A');
  EXPECT_EQ(std::tuple(scene.hp('A'), scene.hp('B'), scene.turns()), std::tuple(40, 95, "AB"));
  EXPECT_EQ(scene.answer_to({.kind = ActionKind::withdraw}), "illegal_action: there is nothing to withdraw");
}

TEST(Simultaneous, ChoicesResolveByPriorityThenSpeedThenTheDiceAndNotByWhoChoseFirst) {
  const auto order_of = [](Scene scene, Move of_a, bool a_chooses_first = true) {
    if (a_chooses_first) pick(scene, 'A', of_a, 'B');
    pick(scene, 'B', strike, 'A');
    if (!a_chooses_first) pick(scene, 'A', of_a, 'B');
    return casters(scene);
  };
  EXPECT_EQ(order_of(creatures("", R"(, "speed": 101)"), strike), "BA");
  EXPECT_EQ(order_of(creatures("", R"(, "speed": 900)"), quick), "AB");
  int firsts = 0;
  for (int seed = 0; seed < 60; ++seed) {
    const Scene scene = creatures("", "", std::to_string(seed));
    EXPECT_EQ(order_of(scene, strike), order_of(scene, strike, /*a_chooses_first=*/false));
    firsts += order_of(scene, strike) == "AB" ? 1 : 0;
  }
  EXPECT_THAT(firsts, testing::AllOf(testing::Gt(15), testing::Lt(45)));
}

TEST(Simultaneous, ABlowAtOneWhoWasSwitchedOutReachesItsReplacement) {
  Scene scene = creatures();
  pick(scene, 'A', strike, 'B');
  pick(scene, 'B', swap, 'D');
  EXPECT_EQ(std::tuple(scene.hp('B'), scene.hp('D'), scene.turns()), std::tuple(100, 40, "AD"));
}

TEST(Simultaneous, AChoiceThatHasBecomeIllegalIsDroppedWithAnEventAndCostsNothing) {
  Scene scene = creatures();
  pick(scene, 'A', daze, 'B');
  pick(scene, 'B', quick, 'A');
  EXPECT_EQ(scene.events<event::ChoiceDropped>().at(0).id, scene.entity('B').id);
  EXPECT_EQ(std::tuple(scene.hp('A'), scene.amount('B', "zeal"), scene.turns()), std::tuple(100, 3, "AB"));
}

TEST(Simultaneous, FreeActionsAreSealedTooAndTheirPricesAddUp) {
  Scene scene = creatures();
  EXPECT_EQ(scene.order('A', Action::cast(boost)), "accepted");
  EXPECT_EQ(std::pair(scene.hp('A'), scene.turns()), std::pair(100, std::string("AB")));
  EXPECT_EQ(scene.order('A', Action::cast(boost)), "illegal_action: that slot was already cast in this turn");
  EXPECT_EQ(scene.order('A', scene.aimed(Action::cast(quick), 'B')), "illegal_action: you cannot pay for that skill");
  Scene unsealed = scene;
  EXPECT_EQ(unsealed.order('A', Action::cancel(boost)), "accepted");
  pick(unsealed, 'A', quick, 'B');

  pick(scene, 'A', strike, 'B');
  scene.apply(Timeout{Seat{1}});
  EXPECT_EQ(std::pair(scene.hp('A'), scene.hp('B')), std::pair(99, 40));
}

TEST(Simultaneous, TheRoundWaitsForAFallenCreaturesReplacementAndTheLastFallEndsTheMatch) {
  Scene scene = creatures(R"(, "speed": 200)", R"(, "hp": 50)");
  pick(scene, 'A', strike, 'B');
  pick(scene, 'B', strike, 'A');
  EXPECT_EQ(std::tuple(scene.hp('A'), scene.outcome(), scene.turns()), std::tuple(100, "running", "B"));
  EXPECT_EQ(scene.legal(), std::vector{Action::choose(0)});
  EXPECT_EQ(scene.order('A', Action::wait()), "not_your_turn: it is not your turn");
  scene.act(Action::choose(0));
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(scene.turns(), "AD");
    pick(scene, 'A', strike, 'D');
    scene.order('D', Action::wait());
  }
  EXPECT_EQ(scene.outcome(), "last_team blue");
}

TEST(Simultaneous, TwoWhoFallToTheWeatherAreReplacedInSecretAndTheNewcomersActAtOnce) {
  for (const std::string when : {"round_end", "round_start"}) {
    Scene scene = creatures(
        R"(, "hp": 5)", R"(, "hp": 5)", "scene",
        R"(, "triggers": [{"when": ")" + when + R"(", "if": "round == 2", "effects": [{"damage": 5, "to": "all"}]}])");
    while (!scene.world().open_turns.at(0).is_required) scene.wait();
    scene.act(Action::choose(0));
    EXPECT_TRUE(scene.entity('C').in_reserve());
    scene.act(Action::choose(0));
    EXPECT_EQ(std::tuple(scene.turns(), scene.hp('C'), scene.tick()),
              std::tuple("CD", 100, when == "round_end" ? 21 : 11));
  }
}

TEST(Simultaneous, OneWhoFallsAsTheRoundOpensIsReplacedBeforeAnyoneChooses) {
  Scene scene = creatures("", R"(, "hp": 5, "on_update": [{"damage": 5}])");
  EXPECT_EQ(scene.turns(), "B");
  scene.act(Action::choose(0));
  EXPECT_EQ(std::pair(scene.turns(), scene.tick()), std::pair(std::string("AD"), Tick{1}));
}

TEST(Simultaneous, AStatusForTheRestOfTheRoundEndsWithItForThoseWhoCameAndWent) {
  Scene scene = creatures();
  pick(scene, 'A', daze, 'B');
  pick(scene, 'B', swap, 'D');
  EXPECT_EQ(scene.events<event::StatusAdded>().at(0).id, scene.entity('D').id);
  EXPECT_EQ(std::pair(scene.statuses('D'), scene.turns()), std::pair(std::string(), std::string("AD")));
}

TEST(Simultaneous, TheEndOfTheRoundDoesNotTakeAVictoryAway) {
  Scene scene({.map = {"Aa"},
               .actors = R"("A": {"attack": 100, "triggers": [{"when": "turn_end", "effects": [{"damage": 100}]}]})",
               .scenario = R"("turns": {"mode": "simultaneous"}, "victory": "last_team")"});
  scene.move(Direction::e);
  EXPECT_EQ(scene.outcome(), "last_team blue");
}

TEST(Simultaneous, NorDoesItWhenTheLoserHasABenchThatItMayNotSendIn) {
  Scene scene({.map = {"ABC"},
               .actors = R"("A": {"attack": 100, "triggers": [{"when": "turn_end", "effects": [{"damage": 100}]}]},
                            "B": {"triggers": [{"when": "death", "effects": [{"choose": "next", "to": "self"}]}]})",
               .legend = R"("B": {"team": "red"}, "C": {"team": "red", "seat": 1, "reserve": true})",
               .scenario = R"("turns": {"mode": "simultaneous"}, "victory": "last_team")",
               .pack = R"("prompts": {"next": {"required": true, "of": "reserve", "effects": [{"deploy": true}],
                                               "requires": [{"if": "target.hp > 1000"}]}})"});
  ASSERT_EQ(scene.order('A', Action::move(Direction::e)), "accepted");
  ASSERT_EQ(scene.order('B', Action::wait()), "accepted");
  EXPECT_EQ(scene.outcome(), "last_team blue");
}

TEST(Simultaneous, AFreeActionGoesBeforeWhatItWasChosenFor) {
  Scene scene = creatures(R"(, "resources": {"zeal": 4})", R"(, "speed": 200)");
  scene.order('A', Action::cast(boost));
  pick(scene, 'A', quick, 'B');
  pick(scene, 'B', strike, 'A');
  const std::vector<event::Cast> casts = scene.events<event::Cast>();
  EXPECT_EQ(std::tuple(casters(scene), casts.at(0).slot, casts.at(1).slot), std::tuple("AAB", boost, quick));
}

TEST(Simultaneous, ASealedOptionIsNotTakenForAnotherPrompts) {
  Scene scene({.map = {"AB"},
               .actors = R"("A": {"on_update": [{"choose": "gift"}]}, "B": {"skills": ["offer"]})",
               .skills = R"("offer": {"target": "enemy", "priority": 1, "effects": [{"choose": "deal"}]})",
               .legend = R"("B": {"team": "red"})",
               .scenario = R"("turns": {"mode": "simultaneous"})",
               .pack = R"("prompts": {"gift": {"options": [{"title": "Gift"}]},
                                      "deal": {"shop": true, "options": [{"title": "Blood", "effects": [{"drain": 7}]}]}})"});
  scene.order('A', Action::choose(0));
  scene.order('A', Action::wait());
  scene.order('B', scene.aimed(Action::cast(0), 'A'));
  EXPECT_EQ(std::pair(scene.hp('A'), scene.events<event::ChoiceDropped>().size()), std::pair(100, std::size_t{1}));
}

TEST(Simultaneous, ASnareThatIsLaidFirstCatchesAMarchOfTheSameRound) {
  Scene scene({.map = {"A..B"},
               .actors = R"("A": {"movement": 2}, "B": {"skills": ["lay"]})",
               .skills = R"("lay": {"target": "cell", "range": 2, "priority": 1, "effects": [{"place": "snare"}]})",
               .legend = R"("B": {"team": "red"})",
               .scenario = R"("turns": {"mode": "simultaneous"})",
               .pack = R"("objects": {"snare": {"on_hit": [{"damage": 9}]}})"});
  scene.order('A', {.kind = ActionKind::march, .at = Cell{2, 0}});
  scene.order('B', {.kind = ActionKind::cast, .at = Cell{1, 0}});
  EXPECT_EQ(scene.hp('A'), 91);
}

TEST(Simultaneous, AChoiceDoesNotOutlastARoundThatALossCutShort) {
  Scene scene({.map = {"ABa"},
               .skills = R"("smite": {"effects": [{"damage": 100}]}, "raise": {"effects": [{"revive": 9}]})",
               .legend = R"("B": {"seat": 0, "vital": true, "ref": "king"})",
               .scenario = R"("turns": {"mode": "simultaneous"}, "continues": true)"});
  scene.order('A', Action::wait());
  for (const char* boon : {"smite", "raise"}) scene.apply(Boon{boon, "king"});
  EXPECT_EQ(scene.world().open_turns.at(0).actors.size(), 2U);
}

TEST(Simultaneous, AMonsterChoosesBeforeItKnowsWhatASeatDid) {
  Scene scene({.map = {".Aa"},
               .actors = R"("A": {"speed": 200}, "a": {"ai": "chase"})",
               .scenario = R"("turns": {"mode": "simultaneous"})"});
  scene.move(Direction::w);
  EXPECT_EQ(std::pair(scene.drawn(), scene.hp('A')), std::pair(std::string("A.a"), 100));
  EXPECT_EQ(scene.events<event::ChoiceDropped>().size(), 1U);
}

TEST(Simultaneous, ABotDrawsAmongItsBetterChoices) {
  std::set<int> slots;
  for (int seed = 0; seed < 40; ++seed) {
    Scene scene(
        {.map = {"Aa"},
         .actors = R"("A": {"attack": 0, "skills": ["good", "fair", "poor"]})",
         .skills =
             R"("good": {"target": "enemy", "effects": [{"damage": 20}]}, "fair": {"target": "enemy", "effects": [{"damage": 17}]},
                              "poor": {"target": "enemy", "effects": [{"damage": 4}]})",
         .scenario = R"("turns": {"mode": "simultaneous"})",
         .seed = std::to_string(seed)});
    slots.insert(scene.battle().bot_command(Seat{}).value().action.slot);
  }
  EXPECT_EQ(slots, (std::set{0, 1}));
}

}  // namespace
}  // namespace fray::engine
