#include <gtest/gtest.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

Scene party(const std::string& scenario = "") {
  return Scene(
      {.map = {"ABCa"},
       .actors = R"("hero": {"hp": 30, "skills": ["mend", "pact", "hymn"]}, "a": {"hp": 20, "counter": true})",
       .skills =
           R"("mend": {"cancellable": true, "effects": [{"heal": 30}]}, "pact": {"cancellable": true, "effects": [{"drain": 40}]},
                             "hymn": {"cost": 0, "effects": [{"damage": 90, "to": "allies"}]},
                             "again": {"effects": [{"revive": "100%"}]})",
       .legend =
           R"("A": {"actor": "hero", "pool": "deck", "ref": "first"}, "B": {"actor": "hero", "pool": "deck", "seat": 0},
                             "C": {"actor": "hero", "pool": "deck", "seat": 0})",
       .scenario = R"("map": null, "victory": "last_team")" + scenario});
}

Action by(const Scene& scene, char letter, Action action) {
  action.actor = scene.entity(letter).id;
  return action;
}

TEST(Parties, CastWithThreeCancelTheFirstAndEndTheTurn) {
  Scene scene = party();
  scene.act(by(scene, 'A', Action::cast(1)));
  scene.act(by(scene, 'B', Action::cast(0)));
  scene.act(by(scene, 'C', Action::cast(1)));
  EXPECT_EQ(std::pair(scene.hp('A'), scene.hp('C')), std::pair(40, 40));
  scene.act(by(scene, 'A', Action::cancel(1)));
  EXPECT_EQ(scene.hp('B'), 50);
  scene.act(ActionKind::end_turn);
  EXPECT_EQ(scene.tick(), 11);
  EXPECT_TRUE(scene.entity('C').actor().ledger.factors().empty());
}

TEST(Parties, EachActsOnceInAnyOrderAndMayStillCancelAfterwards) {
  Scene scene = party();
  scene.act(by(scene, 'C', Action::cast(1)));
  scene.act(by(scene, 'C', scene.aimed({.kind = ActionKind::attack}, 'a')));
  EXPECT_EQ(scene.answer_to(by(scene, 'C', Action::wait())), "not_your_turn: that actor has had its turn");
  scene.act(by(scene, 'C', Action::cancel(1)));
  EXPECT_EQ(std::pair(scene.hp('A'), scene.hp('a')), std::pair(80, 10));
  EXPECT_EQ(scene.world().open_turns.at(0).actors.size(), 2);
}

TEST(Parties, AnEffectOnAllReachesAPoolOnceAndItsMembersDieTogether) {
  Scene scene = party();
  scene.cast(2);
  EXPECT_EQ(scene.events<event::HpChanged>().size(), 1);
  EXPECT_EQ(scene.events<event::Died>().size(), 3);
  EXPECT_EQ(scene.outcome(), "last_team red");
}

TEST(Parties, AWaveComesWhenTheLastIsBeatenAndOnlyThenIsTheBattleWon) {
  Scene scene = party(R"(, "waves": [{"spawns": [{"actor": "a", "team": "red", "hp": 1}]}])");
  for (int blow = 0; blow < 2; ++blow) scene.act(scene.aimed({.kind = ActionKind::attack}, 'a'));
  scene.act(ActionKind::end_turn);
  EXPECT_EQ(scene.outcome(), "running");
  scene.act(Action::attack(scene.entity('a', 1).id));
  EXPECT_EQ(scene.outcome(), "last_team blue");
}

TEST(Parties, WithContinuesTheBattleWaitsForABoon) {
  Scene scene = party(R"(, "continues": true)");
  scene.cast(2);
  EXPECT_TRUE(scene.world().awaits_continue);
  EXPECT_EQ(scene.turn(), '-');
  scene.apply(Boon{"again", "first"});
  EXPECT_EQ(scene.hp('C'), 90);
  EXPECT_EQ(scene.world().open_turns.at(0).actors.size(), 3);
}

TEST(Parties, AChangeToAPoolIsSentForEachMemberButTheOneWhoseFactorItIs) {
  Scene scene = party();
  scene.act(by(scene, 'B', Action::cast(1)));
  std::vector<EntityId> told;
  for (const event::Changed& changed : scene.events<event::Changed>()) {
    if ((changed.aspects & aspect::health) != 0) told.push_back(changed.id);
  }
  EXPECT_EQ(told, (std::vector{scene.entity('A').id, scene.entity('C').id}));
}

TEST(Parties, ACopyOfABattleHasItsOwnPool) {
  Scene scene = party();
  scene.act(by(scene, 'A', Action::cast(1)));
  Scene copy = scene;
  copy.act(by(copy, 'B', Action::cast(1)));
  scene.act(by(scene, 'B', Action::cast(0)));
  EXPECT_EQ(std::pair(copy.hp('C'), scene.hp('C')), std::pair(10, 80));
  copy = scene;
  copy.act(by(copy, 'C', Action::cast(1)));
  EXPECT_EQ(std::pair(copy.hp('A'), scene.hp('A')), std::pair(40, 80));
}

}  // namespace

}  // namespace fray::engine
