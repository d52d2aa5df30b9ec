#include <random>
#include <set>

#include <gtest/gtest.h>

#include "fray/engine/space/field_of_view.hpp"
#include "fray/engine/space/fog.hpp"
#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

TEST(Sight, IsSymmetricForEveryPairOfOpenCellsAndIsExactlyWhatCanBeAimedAt) {
  std::mt19937 random(3);
  for (int map = 0; map < 6; ++map) {
    Grid<Tile> tiles({13, 11}, Tile::floor);
    std::map<Cell, std::set<Cell>> views;
    Box{{}, tiles.size()}.each_cell([&](Cell cell) { tiles[cell] = random() % 5 == 0 ? Tile::wall : Tile::floor; });
    Box{{}, tiles.size()}.each_cell([&](Cell eye) {
      if (tiles[eye] != Tile::floor) return;
      for (const engine::Run& run : field_of_view(tiles, eye, 8).runs) {
        for (int along = 0; along < run.length; ++along) views[eye].insert(run.first + Cell{along, 0});
      }
    });
    for (const auto& [from, view] : views) {
      for (const auto& [to, view_back] : views) {
        ASSERT_EQ(view.contains(to), view_back.contains(from));
        ASSERT_EQ(view.contains(to), within(to - from, 8) && is_clear_line(tiles, from, to));
      }
    }
  }
}

bool blue_sees(const Scene& scene, char letter) {
  return is_seen_by(scene.world(), scene.entity('A').team, scene.entity(letter));
}

TEST(Sight, IsSharedByATeamAndBlockedByAClosedDoor) {
  Scene scene({.map = {"A+a#B.b"}, .scenario = R"("fog": true)"});
  EXPECT_TRUE(blue_sees(scene, 'b'));
  EXPECT_FALSE(blue_sees(scene, 'a'));
  scene.move(Direction::e);
  EXPECT_TRUE(blue_sees(scene, 'a'));
}

TEST(Sight, TerrainIsRememberedAndActorsAreNot) {
  Scene scene({.map = {"a.A...."}, .scenario = R"("fog": true, "sight": 2)"});
  scene.move(Direction::e);
  const Grid<Tile>& known = known_tiles(scene.world(), scene.entity('A').team);
  EXPECT_FALSE(blue_sees(scene, 'a'));
  EXPECT_EQ(std::pair(known[{0, 0}], known[{6, 0}]), std::pair(Tile::floor, Tile::none));
}

TEST(Sight, ACastThatShowsSomethingNewCannotBeCancelled) {
  Scene scene(
      {.map = {"A......"},
       .actors = R"("A": {"skills": ["blink"]})",
       .skills = R"("blink": {"cancellable": true, "target": "cell", "range": 2, "effects": [{"teleport": true}]})",
       .scenario = R"("fog": true, "sight": 2)"});
  scene.cast(0, Cell{2, 0});
  EXPECT_EQ(
      scene.answer_to(Action::cancel(0)),
      "cancel_refused: that cast rolled dice, used something hidden, changed what is seen or reached out of sight");
}

TEST(Sight, ALargeActorIsSeenAsSoonAsItsFarCornerIs) {
  Scene scene({.map = {"a......", ".......", "......A"},
               .actors = R"("a": {"size": 3})",
               .scenario = R"("fog": true, "sight": 3)"});
  EXPECT_EQ(scene.entity('a').seen_by, 0);
  scene.move(Direction::w);
  EXPECT_EQ(scene.entity('a').seen_by, only(scene.entity('A').team));
  scene.move(Direction::e);
  EXPECT_EQ(scene.entity('a').seen_by, 0);
}

}  // namespace

}  // namespace fray::engine
