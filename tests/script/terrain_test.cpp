#include "game.hpp"
#include "scripted.hpp"

namespace fray::engine {
namespace {

constexpr const char* with_forest = R"("terrain": {"forest": {"glyph": "%", "cost": 2}})";

std::string in_the_woods(int directions = 8) {
  return with_forest + std::string(R"(, "actors": {"hero": {"movement": 2}},
    "scenarios": {"s": {"map": ["....#...", "%.......", "........"], "directions": )") +
         std::to_string(directions) + "}}";
}

TEST(ScriptedTerrain, ACellHasAGlyphAndAName) {
  EXPECT_EQ(output_of("for y = 0, 1 do print(fray.tile({x = 0, y = y}) .. fray.terrain({x = 0, y = y})) end "
                      "print(#fray.terrain({x = -1, y = 0}))",
                      in_the_woods()),
            ".floor/%forest/0");
}

TEST(ScriptedTerrain, DistanceAndDirectionFollowTheScenario) {
  const std::string body = "local to = {x = 3, y = 2} print(fray.distance(me, to) .. fray.direction(me, to))";
  EXPECT_EQ(output_of(body, in_the_woods(8)), "3se");
  EXPECT_EQ(output_of(body, in_the_woods(4)), "5e");
}

TEST(ScriptedTerrain, AScriptAsksWhereAnActorCouldMarch) {
  const std::string body = "for _, cell in ipairs(fray.marches(me)) do print(cell.x .. ',' .. cell.y) end";
  EXPECT_EQ(output_of(body, in_the_woods(4)), "0,1");
  EXPECT_EQ(output_of("print(#fray.marches(foe))", in_the_woods(4)), "0");
}

TEST(ScriptedTerrain, AConditionCannotSetOffTheSearchThatAsksIt) {
  Game game("it = function() end, roomy = function(effect) return #fray.marches(effect.user) > 1 end",
            R"("actors": {"hero": {"movement": 2, "restricts": [{"actions": ["march"], "script": "lua.roomy"}]}},
               "scenarios": {"s": {"map": ["........", "........"]}})");
  EXPECT_THAT(game.answer_to({.kind = ActionKind::march, .at = Cell{0, 1}}),
              testing::HasSubstr("a condition cannot call fray.marches"));
}

TEST(ScriptedTerrain, AScriptChangesTerrain) {
  Game game =
      Game::running("fray.apply({x = 0, y = 2}, {terrain = 'water', within = 1, over = 'forest'})", in_the_woods());
  ASSERT_EQ(game.cast(), "accepted");
  const Terrain& terrain = game.battle.world().terrain;
  EXPECT_EQ(std::pair(terrain[{0, 1}], terrain[{0, 2}]), std::pair(Tile::water, Tile::floor));
  EXPECT_THAT(output_of("fray.apply(me, {terrain = 'forrest'})", in_the_woods()),
              testing::HasSubstr(R"(unknown terrain "forrest"; did you mean "forest"?)"));
}

TEST(ScriptedTerrain, AScriptWins) {
  kit::Scene scene = with_script("fray.apply(effect.user, {win = true})", "", R"("cost": 1000)");
  scene.cast(0, 'a');
  EXPECT_EQ(scene.outcome(), "goal blue");
}

TEST(ScriptedTerrain, AnAiMarchesAndThenActs) {
  for (const std::string mode : {"ordered", "phases"}) {
    kit::Scene scene({.map = {"A%..a"},
                      .actors = R"("a": {"movement": 4, "ai": {"script": "lua.lurk"}})",
                      .scenario = R"("turns": {"mode": ")" + mode + "\"}",
                      .pack = with_forest,
                      .lua = R"(return {lurk = function(self)
                                  for _, cell in ipairs(fray.marches(self)) do
                                    if fray.terrain(cell) == "forest" then return {kind = "march", at = cell} end
                                  end
                                  return {kind = "attack", target = fray.enemies(self)[1]}
                                end})"});
    // Under ordered turns the monster has gone first.
    if (mode == "phases") scene.wait();
    EXPECT_EQ(scene.drawn(), "Aa...") << mode;
    EXPECT_EQ(scene.hp('A'), 90) << mode;
  }
}

TEST(ScriptedTerrain, AGeneratorDrawsWithThePacksGlyphsAndGetsPatches) {
  const kit::Scene scene(
      {.map = {"A"},
       .legend = R"("A": {"at": "start"})",
       .scenario =
           R"("directions": 4, "map": {"generate": {"size": 16, "script": "lua.draw", "terrain": {"water": 10}}})",
       .pack = with_forest,
       .lua = R"(return {draw = function(width, height)
                   local rows = {}
                   local woods = fray.distance({x = 0, y = 0}, {x = 1, y = 1})
                   for y = 1, height do rows[y] = (y == woods and "%" or "."):rep(width) end
                   return rows
                 end})"});
  const std::string map = scene.drawn();
  EXPECT_EQ(map.substr(17, 16), std::string(16, '%'));
  EXPECT_EQ(std::ranges::count(map, '~'), 24);
}

}  // namespace
}  // namespace fray::engine
