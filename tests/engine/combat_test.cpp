#include <map>

#include <gtest/gtest.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;
using enum Direction;

TEST(Combat, TheDuelLeavesTheHeroBesideACorpse) {
  Scene scene = Scene::shipped("primer", "duel");
  for (const Direction direction : {s, s, s, e}) scene.move(direction);
  EXPECT_EQ(scene.hp('@'), 20);
  EXPECT_EQ(scene.entity('@').at, (Cell{4, 3}));
  EXPECT_EQ(scene.entity('$').at, (Cell{3, 3}));
  EXPECT_FALSE(scene.entity('$').alive());
}

TEST(Moving, GoesInEightDirectionsWithNorthUp) {
  const std::map<Direction, std::string> maps{{nw, "A../.../..."}, {n, ".A./.../..."}, {ne, "..A/.../..."},
                                              {w, ".../A../..."},  {e, ".../..A/..."}, {sw, ".../.../A.."},
                                              {s, ".../.../.A."},  {se, ".../.../..A"}};
  for (const auto& [direction, map] : maps) {
    Scene scene({.map = {"...", ".A.", "..."}});
    scene.move(direction);
    EXPECT_EQ(scene.drawn(), map);
    EXPECT_EQ(scene.entity('A').previous, (Cell{1, 1}));
  }
}

TEST(Moving, IntoAWallAnAllyOrTheEdgeIsRefusedAndCostsNothing) {
  Scene scene({.map = {"#AB"}});
  EXPECT_EQ(scene.answer_to(Action::move(w)), "illegal_action: a wall is in the way");
  EXPECT_EQ(scene.answer_to(Action::move(e)), "illegal_action: an ally is in the way");
  EXPECT_EQ(scene.answer_to(Action::move(n)), "illegal_action: the edge of the map is in the way");
  EXPECT_EQ(scene.turn(), 'A');
}

TEST(Combat, MovingIntoAnEnemyAttacksIt) {
  Scene scene({.map = {"Ab"}});
  scene.move(e);
  EXPECT_EQ(scene.drawn(), "Ab");
  EXPECT_EQ(scene.hp('b'), 90);
  EXPECT_EQ(scene.hp('A'), 100);
  EXPECT_EQ(scene.story(), "attacked hp settled turn_ended tick turn");
}

TEST(Combat, ASurvivorCountersAndIsNotCounteredBack) {
  Scene scene({.map = {"Ab"}, .actors = R"("A": {"counter": true}, "b": {"counter": true, "attack": 7})"});
  scene.move(e);
  EXPECT_EQ(scene.hp('A'), 93);
  EXPECT_EQ(scene.hp('b'), 90);
  EXPECT_EQ(scene.events<event::HpChanged>().at(1).factor.source.cause, Cause::counter);
}

TEST(Combat, AKillerAdvancesUncounteredUnderEitherDeathRule) {
  for (const char* death : {R"("death": "at_once")", R"("death": "at_turn_end")"}) {
    Scene scene(
        {.map = {"Ab"}, .actors = R"("A": {"advance": true}, "b": {"hp": 20, "counter": true})", .pack = death});
    scene.move(e);
    EXPECT_EQ(scene.drawn(), "Ab") << death;
    scene.move(e);
    EXPECT_EQ(scene.drawn(), ".A") << death;
    EXPECT_EQ(scene.hp('A'), 90) << death;
  }
}

TEST(Combat, ACounterCanKillButDoesNotAdvance) {
  Scene scene({.map = {"AbB"}, .actors = R"("A": {"hp": 10}, "b": {"counter": true, "advance": true})"});
  scene.move(e);
  scene.wait();
  EXPECT_EQ(scene.drawn(), "XbB");
  EXPECT_EQ(scene.turn(), 'B');
}

TEST(Combat, ACorpseStaysAndDoesNotBlock) {
  Scene scene({.map = {"Ab."}, .actors = R"("b": {"hp": 10})"});
  scene.move(e);
  EXPECT_EQ(scene.drawn(), "AX.");
  scene.move(e);
  EXPECT_EQ(scene.drawn(), ".A.");
  scene.move(e);
  EXPECT_EQ(scene.drawn(), ".XA");
}

TEST(Combat, WhoeverStandsOnACorpseIsTheTarget) {
  Scene scene({.map = {"AcB"}, .actors = R"("c": {"hp": 10})", .legend = R"("B": {"team": "red"})"});
  scene.move(e);
  scene.move(w);
  scene.move(e);
  EXPECT_EQ(scene.drawn(), "AB.");
  EXPECT_EQ(scene.hp('B'), 90);
}

TEST(Combat, AFastMoverPaysForABumpAsOneAttack) {
  Scene scene(
      {.map = {"A.b"}, .actors = R"("A": {"move_cost": 200, "attack_cost": 1500, "advance": true}, "b": {"hp": 1})"});
  scene.move(e);
  EXPECT_EQ(scene.tick(), 3);
  scene.move(e);
  EXPECT_EQ(scene.tick(), 18);
}

TEST(Ai, AnIdlerNeverMovesOrAttacks) {
  Scene scene({.map = {"Ab."}, .actors = R"("b": {"ai": "idle"})"});
  for (int turn = 0; turn < 50; ++turn) {
    scene.wait();
    ASSERT_EQ(scene.story(), "turn_ended tick turn");
  }
}

TEST(Ai, AWandererAttacksAnEnemyOneTimeInNineAndSparesItsAlly) {
  Scene scene({.map = {"Abc"}, .actors = R"("A": {"hp": 10000}, "b": {"ai": "wander", "attack": 1})"});
  for (int turn = 0; turn < 1800; ++turn) scene.wait();
  EXPECT_NEAR(10'000 - scene.hp('A'), 200, 50);
  EXPECT_EQ(scene.hp('c'), 100);
  EXPECT_EQ(scene.drawn(), "Abc");
}

TEST(Ai, AWandererMayEndUpOnAnyOfNineCells) {
  std::map<Cell, int> visits;
  for (int seed = 0; seed < 80; ++seed) {
    const Scene scene(
        {.map = {"...#A", ".b.##", "...##"}, .actors = R"("b": {"ai": "wander"})", .seed = std::to_string(seed)});
    ++visits[scene.entity('b').at];
  }
  EXPECT_EQ(visits.size(), 9U);
}

}  // namespace
}  // namespace fray::engine
