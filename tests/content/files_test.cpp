#include <nlohmann/json.hpp>

#include "drafts.hpp"
#include "fray/content/limits.hpp"
#include "fray/kit/paths.hpp"

namespace fray::content {
namespace {

using engine::Cell;
using nlohmann::json;

constexpr const char* bat_file = R"({"actors": {"bat": {"hp": 2, "skills": ["mend"]}}})";

TEST(Includes, AddSectionsAndArePinned) {
  const auto pack =
      load_pack(draft(R"("include": [".\\parts\\more.json"])", {{"parts/more.json", bat_file}, {"notes", ""}}), "game");
  EXPECT_EQ(pack->rules->actors.at("bat").skills.at(0), &pack->rules->skills.at("mend"));
  EXPECT_THAT(pack->files, ElementsAre(testing::Key("pack.json"), testing::Key("parts/more.json")));
}

TEST(Includes, FaultsNameTheirFile) {
  const auto report = [](const std::string& text) {
    return report_of(draft(R"("include": ["a.json"])", {{"a.json", text}}));
  };
  expect_faults(report, "game/a.json: ",
                {{R"({"actors": {"rat": {"hp": 1}}})",
                  R"(/actors/rat: "rat" is already defined in game/pack.json at /actors/rat)"},
                 {R"({"actors": {"bat": {}}})", R"(/actors/bat: missing field "hp")"},
                 {R"({"include": []})", "/include: unknown field"},
                 {"{\n,", "line 2"}});
}

TEST(Includes, StayInsideTheFolder) {
  const auto report = [](const std::string& paths) {
    return report_of(draft(R"("include": [)" + paths + "]", {{"a.json", bat_file}}));
  };
  for (const char* path :
       {R"("../a.json")", R"("x/../../a.json")", R"("/a.json")", R"("C:\\a.json")", R"("..\\a.json")"}) {
    EXPECT_THAT(report(path), EndsWith("leaves the pack's folder")) << path;
  }
  expect_faults(report, "game/pack.json: /include/",
                {{R"("b.json")", "0: game/b.json: No such file"},
                 {R"("")", "0: expected the path of a file"},
                 {R"("pack.json")", R"(0: "pack.json" is already part)"},
                 {R"("a.json", "./a.json")", R"(1: "a.json" is already part)"}});
}

TEST(Includes, FollowALinkOnlyWithinTheFolder) {
  const kit::TempFolder folder;
  folder.write("game/pack.json", draft(R"("include": ["link/a.json"])").at("pack.json"));
  folder.write("game/inside/a.json", bat_file);
  folder.write("game2/a.json", bat_file);
  const auto report_through = [&](const char* target) {
    std::filesystem::remove(folder / "game/link");
    std::filesystem::create_directory_symlink(target, folder / "game/link");
    return report_of([&] { load_pack(folder / "game/"); });
  };
  EXPECT_EQ(report_through("inside"), "valid");
  EXPECT_THAT(report_through("../game2"), EndsWith("leaves the pack's folder through a symbolic link"));
}

Files with_text_map(const std::string& text) { return draft_scenario(R"("map": "a.txt")", {{"a.txt", text}}); }

TEST(TextMaps, AreReadAsEditorsSaveThem) {
  for (const char* text : {"#+'>\n<.*~", "\xEF\xBB\xBF#+'>\r\n<.*~\r\n", "\n#+'>  \n<.*~\t\n\n\n", "#+'>\r<.*~"}) {
    EXPECT_EQ(drawn(rules_of(with_text_map(text))->scenarios.at("s").floors.at(0)), "#+'>/<.*~") << text;
  }
}

TEST(TextMaps, FaultsAreLocatedByLine) {
  expect_faults([](const std::string& text) { return report_of(with_text_map(text)); }, "game/a.txt: ",
                {{"\n..\n.", "line 3: this row has 1 cells"},
                 {"..\n.@", "line 2: unknown tile at x = 1"},
                 {"\n", "a map has 1 to 1024 rows"},
                 {repeated("..\n", limits::map_side + 1), "a map has 1 to 1024 rows"}});
}

// The samples are one map, as `tiled --export-map` 1.8.2 wrote it with each of its settings.
std::string sample(const std::string& path) { return kit::read_whole(kit::source_path("tests/content/tiled/" + path)); }

Files with_tiled_map(const std::string& text) {
  return draft_scenario(R"("map": "maps/a.tmj", "spawns": null)",
                        {{"maps/a.tmj", text}, {"art/tiles.tsj", sample("art/tiles.tsj")}});
}

// `edits` are fields that map JSON pointers to new values.
Files with_edited(const std::string& name, const std::string& edits) {
  json map = json::parse(sample("maps/" + name + ".tmj"));
  const json changes = json::parse("{" + edits + "}");
  for (const auto& change : changes.items()) map[json::json_pointer(change.key())] = change.value();
  return with_tiled_map(map.dump());
}

class TiledSample : public testing::TestWithParam<const char*> {};

TEST_P(TiledSample, GivesTheSameTerrainAndSpawns) {
  const auto pack = rules_of(with_tiled_map(sample(std::string("maps/") + GetParam() + ".tmj")));
  const engine::Scenario& scenario = pack->scenarios.at("s");
  EXPECT_EQ(drawn(scenario.floors.at(0)), "######/#...~#/#....#/##+###");
  std::vector<Cell> places;
  places.reserve(scenario.spawns.size());
  for (const engine::Spawn& spawn : scenario.spawns) places.push_back(std::get<Cell>(spawn.at));
  ASSERT_EQ(places, (std::vector<Cell>{{1, 1}, {4, 2}, {2, 2}}));
  EXPECT_EQ(scenario.spawns[0].outfit.items->at(0).count, 2);
  EXPECT_EQ(scenario.spawns[1].kind, &pack->actors.at("rat"));
  EXPECT_EQ(scenario.spawns[2].item, &pack->items.at("potion"));
  EXPECT_THAT(scenario.teams, ElementsAre("blue", "vermin"));
  EXPECT_EQ(scenario.seats, 1);
}

INSTANTIATE_TEST_SUITE_P(Tiled, TiledSample,
                         testing::Values("csv", "base64", "zlib", "gzip", "zstd", "infinite", "external"));

TEST(Tiled, ALayerOrTheMapMayNameATerrain) {
  const auto pack = rules_of(with_edited("csv", R"("/layers/1/layers/0/class": "goal", "/layers/1/layers/0/data/6": 0,
    "/properties": [{"name": "terrain", "value": "water"}])"));
  EXPECT_EQ(drawn(pack->scenarios.at("s").floors.at(0)), "#####~/#.*.~#/#....#/##+###");
}

TEST(Tiled, ATileObjectFollowsItsTilesetsAlignment) {
  const auto pack = rules_of(with_edited("csv", R"("/tilesets/0/objectalignment": "bottomright")"));
  EXPECT_EQ(std::get<Cell>(pack->scenarios.at("s").spawns.at(1).at), (Cell{3, 2}));
}

TEST(Tiled, FaultsAreNamed) {
  const std::string hero = "/layers/1/layers/1/objects/0";
  expect_faults(
      [](const std::string& edits) { return report_of(with_edited("zlib", edits)); }, "game/maps/a.tmj: ",
      {{R"("/layers": null)", "this is not a map that Tiled saved"},
       {R"("/orientation": "hexagonal")", R"(/orientation: expected "orthogonal")"},
       {R"("/width": 1025)", "/width: expected a whole number from 1 to 1024"},
       {R"("/layers/0/height": 3)", "/layers/0/data: this does not hold the numbers of 18 tiles"},
       {R"("/layers/0/height": 5)", "/layers/0/data: this does not hold the numbers of 30 tiles"},
       {R"("/layers/0/data": "not base64!")", "/layers/0/data: this does not hold"},
       {R"("/layers/0/compression": "zstd")", "/layers/0/data: this does not hold"},
       {R"("/layers/0/compression": "lzma")", "/layers/0/compression: unknown compression"},
       {R"("/tilesets/0/source": "a.tsx")", "/tilesets/0/source: game/maps/a.tsx: No such file"},
       {R"("/tilesets/0/source": "../../a.tsj")", R"(/tilesets/0/source: the path "../../a.tsj" leaves)"},
       {R"("/tilesets/0/tiles/1/properties/0/value": "dor")",
        "/tilesets/0/tiles/1/properties/0/value: unknown terrain"},
       {'"' + hero + R"(/class": "herro")", hero + R"(: unknown actor, object or item "herro"; did you mean "hero"?)"},
       {'"' + hero + R"(/x": -100)", hero + ": this object lies outside the map"},
       {'"' + hero + R"(/y": 0)", hero + "/at: [1,0] is a wall"},
       {'"' + hero + R"(/template": "a.tx")", hero + "/template: game/maps/a.tx: No such file"},
       {'"' + hero + R"(/properties/1/name": "saet")", hero + R"(/saet: unknown field "saet")"}});
}

TEST(Tiled, TooManyCellsAreRefusedBeforeAnyAreUnpacked) {
  const std::string layer = R"({"type": "tilelayer", "width": 1024, "height": 1024, "data": "not even base64"})";
  EXPECT_EQ(report_of(with_edited("csv", R"("/layers": [)" + repeated(layer + ",", 16) + layer + "]")),
            "game/maps/a.tmj: /layers/16: a pack's Tiled maps may hold 16777216 cells in all their layers");
}

}  // namespace
}  // namespace fray::content
