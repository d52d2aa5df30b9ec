#include <set>

#include <gtest/gtest.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

// The shooter acts on every tick, so each wait is one tick.
Scene after_firing(std::vector<std::string> map, const std::string& shot, Direction way = Direction::e) {
  Scene scene({.map = std::move(map),
               .actors = R"("A": {"speed": 1000, "skills": ["gun"]})",
               .skills = R"("gun": {"target": "direction", "effects": [{"fire": "o"}]})",
               .pack = R"("objects": {"o": {"on_hit": [{"damage": 1}], )" + shot + "}}"});
  scene.cast(0, way);
  return scene;
}

TEST(Objects, AShotFirstMovesInTheTickAfterItsFiringAndIsAnnouncedOnce) {
  Scene scene = after_firing({"A....a"}, R"("speed": 1)");
  EXPECT_EQ(scene.drawn(), "Ao...a");
  scene.wait();
  EXPECT_EQ(scene.drawn(), "A.o..a");
  EXPECT_EQ(scene.story(), "turn_ended tick turn");
}

TEST(Objects, NoSpeedCarriesAShotThroughAWallOrAnActor) {
  EXPECT_EQ(after_firing({"A..#a"}, R"("speed": 64)").hp('a'), 100);
  const Scene scene = after_firing({"A.a.b"}, R"("speed": 64)");
  EXPECT_EQ(std::pair(scene.hp('a'), scene.hp('b')), std::pair(99, 100));
}

TEST(Objects, APiercingShotHitsEachOnceUntilItIsUsedUp) {
  const Scene scene = after_firing({"Aab.c"}, R"("speed": 9, "pierce": 1)");
  EXPECT_EQ(std::tuple(scene.hp('a'), scene.hp('b'), scene.hp('c')), std::tuple(99, 99, 100));
}

TEST(Objects, OneThatLeavesTheFieldIsRemovedWithoutExpiring) {
  const std::string bursts = R"("speed": 9, "on_expire": [{"damage": 5, "radius": 1}])";
  Scene leaves = after_firing({"A..", "..a"}, bursts);
  leaves.wait();
  EXPECT_EQ(leaves.world().entities.size(), 2);
  EXPECT_EQ(leaves.hp('a'), 100);
  EXPECT_EQ(after_firing({"A..#", "..a."}, bursts).hp('a'), 95);
}

TEST(Objects, ALifetimeEndsIt) {
  Scene scene = after_firing({"A....a"}, R"("speed": 1, "lifetime": 2)");
  for (int tick = 0; tick < 6; ++tick) scene.wait();
  EXPECT_EQ(scene.drawn(), "A....a");
  EXPECT_EQ(scene.hp('a'), 100);
}

TEST(Objects, ABounceReversesOnlyThePartThatMeetsTheEdgeAndNeverSticks) {
  Scene scene = after_firing({"A........", ".........", "........."}, R"("speed": 0.9, "bounce": true)", Direction::se);
  const auto velocity = [&] { return std::get<Object>(scene.entity('o').body).velocity; };
  const Point first = velocity();
  while (scene.events<event::Flew>().empty()) scene.wait();
  EXPECT_TRUE(velocity() == (Point{first.x, -first.y}));
  std::set<Cell> visited;
  for (int tick = 0; tick < 300; ++tick) {
    scene.wait();
    ASSERT_TRUE(scene.world().terrain.tiles->contains(scene.entity('o').at));
    visited.insert(scene.entity('o').at);
  }
  EXPECT_GT(visited.size(), 12);
}

TEST(Objects, ALargeActorBlocksAndIsHitOnEveryCellAndNeedsRoomForAll) {
  Scene scene({.map = {".a...#", "A....."},
               .actors = R"("a": {"size": 2}, "A": {"skills": ["shove"]})",
               .skills = R"("shove": {"target": "enemy", "effects": [{"push": 9}]})"});
  scene.move(Direction::e);
  EXPECT_EQ(scene.hp('a'), 90);
  scene.cast(0, 'a');
  EXPECT_EQ(scene.drawn(), "...aa#/A..aa.");
}

}  // namespace

}  // namespace fray::engine
