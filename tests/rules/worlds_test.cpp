#include <gtest/gtest.h>

#include "fray/engine/space/generator.hpp"
#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

TEST(Worlds, AGeneratedDungeonIsAlwaysConnected) {
  for (int seed = 0; seed < 60; ++seed) {
    std::int64_t draws = 0;
    const DiceKey key = key_from_seed(std::to_string(seed));
    Dungeon dungeon = generate({{16 + seed, 16 + (seed % 20)}, 1 + seed, 50}, {key, EntityId{1}, draws});
    for (std::vector<Cell> open{dungeon.start}; !open.empty();) {
      const Cell cell = open.back();
      open.pop_back();
      if (!leads_on(std::exchange(dungeon.tiles[cell], Tile::wall))) continue;
      for (const Direction way : {Direction::n, Direction::e, Direction::s, Direction::w})
        open.push_back(cell + offset(way));
    }
    EXPECT_FALSE((Box{{}, dungeon.tiles.size()}.any_cell([&](Cell cell) { return leads_on(dungeon.tiles[cell]); })))
        << seed;
  }
}

TEST(Worlds, StairsJoinFloorsBothWaysAndTheGoalWins) {
  Scene scene({.map = {"A"}, .scenario = R"("map": null, "floors": [[".>"], ["<*"]], "victory": "goal")"});
  EXPECT_EQ(scene.answer_to({.kind = ActionKind::stairs}), "illegal_action: there are no stairs here");
  scene.move(Direction::e);
  scene.act(ActionKind::stairs);
  EXPECT_EQ(scene.drawn(), ".>/  /A*");
  scene.act(ActionKind::stairs);
  EXPECT_EQ(scene.drawn(), ".A/  /<*");
  scene.act(ActionKind::stairs);
  scene.move(Direction::e);
  EXPECT_EQ(scene.outcome(), "goal blue");
}

TEST(Worlds, SurvivingWinsOnItsVeryTick) {
  Scene scene({.map = {"A.a"}, .scenario = R"("victory": "survive", "survive_ticks": 15)"});
  scene.wait();
  scene.wait();
  EXPECT_EQ(std::pair(scene.outcome(), scene.tick()), std::pair(std::string("survived blue"), Tick{15}));
}

TEST(Worlds, ATeamIsOutWithItsVitalActor) {
  Scene scene({.map = {"Aab"}, .legend = R"("a": {"hp": 1, "vital": true})", .scenario = R"("victory": "last_team")"});
  scene.move(Direction::e);
  EXPECT_EQ(scene.outcome(), "last_team blue");
}

TEST(Worlds, ACopyOfABattleHasItsOwnDoors) {
  Scene scene({.map = {"+A+"}});
  scene.move(Direction::w);
  Scene copy = scene;
  scene.move(Direction::e);
  EXPECT_EQ(scene.drawn(), "'A'");
  EXPECT_EQ(copy.drawn(), "'A+");
}

}  // namespace

}  // namespace fray::engine
