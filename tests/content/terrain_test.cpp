#include <set>

#include <fmt/format.h>

#include "drafts.hpp"
#include "fray/engine/space/floors.hpp"

namespace fray::content {
namespace {

using engine::Cell;
using engine::Tile;

constexpr std::string_view kinds = R"("terrain": {
  "forest": {"glyph": "T", "cost": "2", "blocks": ["sight"], "triggers": [{"when": "turn_start", "effects": [{"heal": 1}]}]},
  "Chasm": {"glyph": "_", "blocks": ["walking"]},
  "peak": {"glyph": "^", "blocks": ["walking", "sight", "shots"]}})";

Files with_terrain(std::string_view scenario, Files others = {}) {
  return draft(fmt::format(R"({}, "scenarios": {{"s": {{{}}}}})", kinds, scenario), std::move(others));
}

std::string map_in(const Files& files) {
  const auto pack = rules_of(files);
  return drawn(pack->scenarios.at("s").floors.at(0), pack->tiles);
}

TEST(Terrain, AKindHasATileThatSaysWhatItBlocks) {
  const auto pack = rules_of(with_terrain(""));
  const engine::TerrainKind& forest = pack->terrain.at("forest");
  EXPECT_EQ(pack->tiles.with_glyph('T'), forest.tile);
  EXPECT_EQ(pack->tiles.cost_of(forest.tile), 2);
  EXPECT_EQ(blocks_of(forest.tile), engine::blocks::sight);
  EXPECT_EQ(blocks_of(pack->terrain.at("peak").tile), engine::blocks::all);
  EXPECT_EQ(forest.passives.triggers.at(0).cause, engine::Cause::terrain);
}

TEST(Terrain, KindsMayComeFromASpreadsheet) {
  const auto pack = rules_of(draft(R"("rows": {"terrain": "terrain.csv"})",
                                   {{"terrain.csv", "name,glyph,cost,blocks.0\nford,1,3,\nhedge,h,,sight\n"}}));
  EXPECT_EQ(pack->tiles.cost_of(pack->tiles.with_glyph('1').value()), 3);
  EXPECT_EQ(blocks_of(pack->terrain.at("hedge").tile), engine::blocks::sight);
}

TEST(Terrain, FaultsOfAKindAreToldOnce) {
  expect_faults(
      [](const std::string& fields) {
        return report_of(draft(R"("scenarios": {"s": {"map": ["..T", "..."]}}, "terrain": {)" + fields + "}"));
      },
      "game/pack.json: /terrain/",
      {{R"("forest": "T")", "forest: expected an object such as"},
       {R"("forest": {})", R"(forest: missing field "glyph")"},
       {R"("forest": {"glyph": "♣"})", "forest/glyph: expected one letter, digit or sign of ASCII"},
       {R"("forest": {"glyph": " "})", "forest/glyph: expected one letter"},
       {R"("forest": {"glyph": "~"})", R"(forest/glyph: "~" already stands for "water")"},
       {R"("forest": {"glyph": "T"}, "tower": {"glyph": "T"})", R"(tower/glyph: "T" already stands for "forest")"},
       {R"("Water": {"glyph": "T"})", R"(Water: every pack has the terrain "water")"},
       {R"("Fen": {"glyph": "F"}, "fen": {"glyph": "T"})", R"(fen: this differs only in case from the terrain "Fen")"},
       {R"("forest": {"glyph": "T", "blocks": ["movement"]})", R"(forest/blocks/0: expected "walking", "sight" or)"},
       {R"("forest": {"glyph": "T", "cost": 0})", "forest/cost: expected"},
       {R"("forest": {"glyph": "T", "tags": ["wood"]})", "forest/tags: terrain has no tags"},
       {R"("forest": {"glyph": "T", "aura": {}})", R"(forest/aura: unknown field "aura")"}});
}

TEST(Terrain, APackHasThirtyKindsAtMost) {
  const auto report_for = [](int count) {
    std::string all;
    for (int index = 0; index < count; ++index)
      all += fmt::format(R"({}"k{:02}": {{"glyph": "{:c}"}})", index > 0 ? "," : "", index, '\\' + 1 + index);
    return report_of(draft(R"("terrain": {)" + all + "}"));
  };
  EXPECT_EQ(report_for(30), "valid");
  EXPECT_EQ(report_for(31), "game/pack.json: /terrain/k30: a pack has at most 30 kinds of terrain");
}

TEST(Terrain, FormulasAndEffectsKnowItsNames) {
  const auto report = [](const std::string& effect) {
    return report_of(draft(fmt::format(R"({}, "skills": {{"mend": {{"effects": [{}]}}}})", kinds, effect)));
  };
  EXPECT_EQ(report(R"({"terrain": "peak", "within": 8, "over": "water", "if": "terrain == 'forest'"})"), "valid");
  EXPECT_EQ(report(R"({"win": true, "to": "self"})"), "valid");
  EXPECT_THAT(report(R"({"heal": 1, "if": "terrain == 'forrest'"})"), HasSubstr(R"(did you mean "forest"?)"));
  expect_faults(report, "game/pack.json: /skills/mend/effects/0",
                {{R"({"terrain": "forrest"})", R"(/terrain: unknown terrain "forrest"; did you mean "forest"?)"},
                 {R"({"terrain": "door"})", "/terrain: only a map places doors"},
                 {R"({"terrain": "peak", "over": "goal"})", "/over: only a map places doors"},
                 {R"({"terrain": "peak", "within": 9})", "/within: expected"}});
}

TEST(Terrain, TextMapsUseItsGlyphs) {
  EXPECT_EQ(map_in(with_terrain(R"("map": ["T_^", "#.~"])")), "T_^/#.~");
  EXPECT_EQ(map_in(with_terrain(R"("map": "a.txt")", {{"a.txt", "T _ ^\r\n# . ~\r\n"}})), "T_^/#.~");
  EXPECT_THAT(report_of(with_terrain(R"("map": [".t", ".."])")),
              AllOf(HasSubstr("/map/0: unknown tile at x = 1"), EndsWith("* ~, _ (Chasm), T (forest), ^ (peak)")));
}

TEST(Terrain, NobodyStartsWhereItBlocksWalking) {
  const auto report = [](std::string_view spawn) {
    return report_of(with_terrain(fmt::format(
        R"("map": ["T_^."], "spawns": [{{"actor": "hero", "team": "blue", "seat": 0, "at": [0, 0]}}, {{{}}}])",
        spawn)));
  };
  EXPECT_EQ(report(R"("object": "ball", "at": [1, 0])"), "valid");
  EXPECT_THAT(report(R"("item": "potion", "at": [1, 0])"), EndsWith(R"([1,0] is "Chasm", which blocks walking)"));
  EXPECT_THAT(report(R"("object": "ball", "at": [2, 0])"), EndsWith(R"([2,0] is "peak", which blocks walking)"));
}

// Two rows of two cells, of which the first is `tile`, on a layer named "Woods".
Files tiled_with(std::string_view tile, std::string_view legend = "null", std::string_view objects = "") {
  return with_terrain(fmt::format(R"("map": "a.tmx", "tiled": {})", legend),
                      {{"a.tmx", fmt::format(R"(<map width="2" height="2" tilewidth="8" tileheight="8">
    <tileset firstgid="1" tilewidth="8" tileheight="8"><tile id="0" type="floor"/><tile id="1" {}</tile></tileset>
    <layer width="2" height="2"><data encoding="csv">1,1,1,1</data></layer>
    <layer name="Woods" width="2" height="2"><data encoding="csv">2,0,0,0</data></layer>
    <objectgroup>{}</objectgroup></map>)",
                                             tile, objects)}});
}

std::string with_property(std::string_view name, std::string_view value) {
  return fmt::format(R"(><properties><property name="{}" value="{}"/></properties>)", name, value);
}

TEST(Terrain, TiledNamesItInEveryWay) {
  EXPECT_EQ(map_in(tiled_with(R"(type="Forest">)")), "T./..");
  EXPECT_EQ(map_in(tiled_with(with_property("terrain", "chasm"))), "_./..");
  EXPECT_EQ(map_in(tiled_with(">", R"({"layers": {"woods": "forest"}})")), "T./..");
  EXPECT_EQ(map_in(tiled_with(R"(type="pit">)", R"({"classes": {"pit": "Chasm"}})")), "_./..");
  EXPECT_EQ(map_in(tiled_with(with_property("ground", "rock"), R"({"properties": {"ground": {"rock": "peak"}}})")),
            "^./..");
  EXPECT_EQ(map_in(tiled_with(with_property("high", "true"), R"({"properties": {"high": "peak"}})")), "^./..");
  EXPECT_EQ(map_in(tiled_with(with_property("high", "false"),
                              R"({"properties": {"high": "peak"}, "layers": {"woods": "peak"}})")),
            "../..");
  EXPECT_EQ(map_in(tiled_with(">", "null", R"(<object type="forest" x="0" y="8" width="16" height="8"/>)")), "../TT");
}

TEST(Terrain, ASlipForItInTiledGetsASuggestion) {
  for (const Files& files : {tiled_with(R"(type="forests">)"), tiled_with(with_property("terrain", "forrest")),
                             tiled_with(">", R"({"layers": {"woods": "forrest"}})"),
                             tiled_with(">", "null", R"(<object type="forst" x="0" y="8" width="16" height="8"/>)")}) {
    EXPECT_THAT(report_of(files), HasSubstr(R"(did you mean "forest"?)"));
  }
}

Files generating(std::string_view shares) {
  return with_terrain(fmt::format(R"("map": {{"generate": {{"terrain": {{{}}}}}}},
    "spawns": [{{"actor": "hero", "team": "blue", "seat": 0, "at": "start"}}])",
                                  shares));
}

engine::Terrain generated(const std::shared_ptr<const engine::Pack>& pack, int seed) {
  return engine::empty_world({pack, {pack, &pack->scenarios.at("s")}, engine::key_from_seed(std::to_string(seed))})
      .terrain;
}

std::set<Cell> cells_where(const engine::Terrain& terrain, const auto& is_wanted) {
  std::set<Cell> cells;
  terrain.floors.at(0).box.each_cell([&](Cell cell) {
    if (is_wanted(terrain[cell])) cells.insert(cell);
  });
  return cells;
}

constexpr auto sides = std::to_array<Cell>({{0, -1}, {1, 0}, {0, 1}, {-1, 0}});

TEST(Patches, TakeTheirShareOfThePlainFloorInClumps) {
  const auto bare = rules_of(generating(""));
  const auto wooded = rules_of(generating(R"("forest": "15%")"));
  for (int seed = 0; seed < 20; ++seed) {
    const std::set<Cell> plain = cells_where(generated(bare, seed), [](Tile tile) { return tile == Tile::floor; });
    const std::set<Cell> forest = cells_where(generated(wooded, seed), engine::is_own);
    EXPECT_EQ(forest, cells_where(generated(wooded, seed), engine::is_own));
    EXPECT_EQ(forest.size(), plain.size() * 15 / 100);
    EXPECT_TRUE(std::ranges::includes(plain, forest));
    const auto is_alone = [&](Cell cell) {
      return std::ranges::none_of(sides, [&](Cell side) { return forest.contains(cell + side); });
    };
    EXPECT_LE(std::ranges::count_if(forest, is_alone), 2) << seed;
  }
}

TEST(Patches, LeaveEveryOpenCellInReachOfStraightSteps) {
  const auto pack = rules_of(generating(R"("peak": 50, "water": 25, "Chasm": 25)"));
  for (int seed = 0; seed < 50; ++seed) {
    const engine::Terrain terrain = generated(pack, seed);
    EXPECT_FALSE(cells_where(terrain, engine::is_own).empty());
    std::set<Cell> unreached = cells_where(terrain, engine::leads_on);
    EXPECT_TRUE(unreached.contains(terrain.floors[0].exit));
    for (std::vector<Cell> open{terrain.floors[0].start}; !open.empty();) {
      const Cell cell = open.back();
      open.pop_back();
      if (unreached.erase(cell) == 0) continue;
      for (const Cell side : sides) open.push_back(cell + side);
    }
    EXPECT_TRUE(unreached.empty()) << seed;
  }
}

TEST(Patches, Faults) {
  expect_faults([](const std::string& shares) { return report_of(generating(shares)); },
                "game/pack.json: /scenarios/s/map/generate/terrain",
                {{R"("forrest": 5)", R"(/forrest: unknown terrain "forrest"; did you mean "forest"?)"},
                 {R"("forest": 0.15)", "/forest: expected"},
                 {R"("floor": 5)", "/floor: floor is what the other terrain leaves"},
                 {R"("goal": 5)", "/goal: only a map places"},
                 {R"("forest": 60, "water": 50)", ": these shares of the floor add up to 110%"}});
}

}  // namespace
}  // namespace fray::content
