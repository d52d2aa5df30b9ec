#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "drafts.hpp"
#include "fray/kit/paths.hpp"

namespace fray::content {
namespace {

using engine::Cell;
using engine::Point;
using nlohmann::json;

// Tile 1 is decoration, 2 a wall, 3 a door and 4 a rat.
constexpr std::string_view usual_tiles =
    R"(<tile id="1" type="wall"/><tile id="2" class="Door"/>)"
    R"(<tile id="3" type="rat"><properties><property name="team" value="red"/></properties></tile>)";

std::string property(std::string_view name, std::string_view value, std::string_view type = "string") {
  return fmt::format(R"(<properties><property name="{}" type="{}" value="{}"/></properties>)", name, type, value);
}

// `cells` are the first of its 12.
std::string layer(const std::string& cells, std::string_view attributes = "", std::string_view inside = "") {
  return fmt::format(R"(<layer width="4" height="3" {}>{}<data encoding="csv">{}{}</data></layer>)", attributes, inside,
                     cells, repeated(",0", 11 - std::ranges::count(cells, ',')));
}

std::string objects(std::string_view inside) { return fmt::format("<objectgroup>{}</objectgroup>", inside); }

// 4 by 3 cells of 10 pixels, all floor under `layers`, which start on line 4.
std::string tmx(std::string_view layers, std::string_view tiles = usual_tiles) {
  return fmt::format(R"(<map orientation="orthogonal" width="4" height="3" tilewidth="10" tileheight="10">
    <tileset firstgid="1" tilewidth="10" tileheight="10">{}</tileset>
    {}
    {}</map>)",
                     tiles, layer("1" + repeated(",1", 11), R"(name="Ground")"), layers);
}

Files with_map(const std::string& text, std::string_view legend = "null", Files others = {}) {
  const std::string path = text.starts_with('{') ? "maps/a.tmj" : "maps/a.tmx";
  others[path] = text;
  return draft_scenario(fmt::format(R"("map": "{}", "tiled": {},
    "spawns": [{{"actor": "hero", "team": "blue", "seat": 0, "at": "random"}}])",
                                    path, legend),
                        std::move(others));
}

std::string terrain_in(const Files& files, int version = 2) {
  return drawn(load_pack(files, "game", engine::rules_of_version(version))->rules->scenarios.at("s").floors.at(0));
}

std::string terrain_under(std::string_view layers) { return terrain_in(with_map(tmx(layers))); }

Cell place_in(const std::string& text, int version = 2) {
  const auto pack = load_pack(with_map(text), "game", engine::rules_of_version(version));
  return std::get<Cell>(pack->rules->scenarios.at("s").spawns.at(1).at);
}

std::vector<engine::Marker> markers_in(const Files& files) {
  const engine::Markers markers = rules_of(files)->scenarios.at("s").markers.at(0);
  return markers != nullptr ? *markers : std::vector<engine::Marker>();
}

TEST(TiledXml, GivesWhatItsJsonExportGives) {
  // Tiled 1.8.2 exported vault.tmj from vault.tmx.
  Files files;
  for (const char* path : {"vault.tmx", "vault.tmj", "vault.tsx", "templates/guard.tx"}) {
    files[path] = kit::read_whole(kit::source_path(std::string("tests/content/tiled/vault/") + path));
  }
  for (const std::string path : {"vault.tmx", "vault.tmj"}) {
    const auto pack = load_pack(draft_scenario(fmt::format(R"("map": "{}", "spawns": null)", path), files), "game");
    EXPECT_THAT(pack->files, ElementsAre(testing::Key("pack.json"), testing::Key("templates/guard.tx"),
                                         testing::Key(path), testing::Key("vault.tsx")));
    const engine::Scenario& scenario = pack->rules->scenarios.at("s");
    EXPECT_EQ(drawn(scenario.floors.at(0)), "######/#...~#/#....+/######");
    ASSERT_EQ(scenario.spawns.size(), 3);
    EXPECT_EQ(scenario.spawns[1].kind, &pack->rules->actors.at("rat"));
    EXPECT_EQ(std::get<Cell>(scenario.spawns[1].at), (Cell{2, 2}));
    EXPECT_EQ(scenario.spawns[1].hp, 4);
    EXPECT_EQ(std::get<Cell>(scenario.spawns[2].at), (Cell{3, 1}));
    EXPECT_EQ(scenario.spawns[2].hp, 2);
    EXPECT_EQ(scenario.markers.at(0)->at(0).properties, R"({"Zoom":1.5,"says":"one\ntwo & three"})");
  }
}

TEST(TiledXml, ReadsEveryLayerFormat) {
  for (const char* data :
       {R"(<data><tile/><tile gid="2147483650"/></data>)", "<data encoding='csv'>\n0,<!-- -->\n2\n</data>",
        "<data encoding='base64'>\n\tAAAAAAIAAAA=\n</data>",
        "<data encoding='base64' compression='zlib'>eJxjYGBgYAJiAAAQAAM=</data>",
        "<data encoding='csv'><chunk x='1' y='0' width='1' height='1'>2</chunk></data>"}) {
    EXPECT_EQ(terrain_under(fmt::format(R"(<layer width="2" height="1">{}</layer>)", data)), ".#../..../....") << data;
  }
}

TEST(TiledXml, AnInfiniteMapIsCutToItsTilesAndTerrainObjects) {
  EXPECT_EQ(
      terrain_in(with_map(R"(<map infinite="1" tilewidth="10" tileheight="10"><layer><data encoding="csv"/></layer>
    <layer offsetx="-10"><data encoding="csv"><chunk x="-2" y="-1" width="3" height="1">0,1,1</chunk></data></layer>
    <objectgroup><object type="water" x="0" y="0" width="10" height="10"/></objectgroup></map>)")),
      "..#/##~");
}

TEST(TiledXml, FaultsAreLocatedByLine) {
  expect_faults(
      [](const std::string& layers) { return report_of(with_map(tmx(layers))); }, "game/maps/a.tmx: line ",
      {{"\n<group>", "5: this is not well-formed XML"},
       {R"(<group offsetx="1" offsetx="2"/>)", R"(4: duplicate attribute "offsetx")"},
       {"\n\n<group offsetx='1,5'/>", R"(6, offsetx: expected a number of pixels, found "1,5")"},
       {"<group offsetx='1e300'/>", "4, offsetx: expected at most a billion pixels"},
       {"<group name='&#55296;'/>", "4: a reference such as"},
       {layer("1,2;3"), R"(4: expected a tile's number between commas, found "2;3" after 1)"},
       {"<layer width='2' height='2'><data encoding='csv'>1</data></layer>", "4, data: this does not hold"},
       {"<layer width='2' height='2'><data encoding='cvs'/></layer>", R"(4: unknown encoding "cvs")"},
       {objects("\n<object type='ball'>" + property("cuont", "2") + "</object>"), R"(5, cuont: unknown field "cuont")"},
       {objects("<object type='ball' x='-20'/>"), "4: this object lies outside the map"},
       {objects("<object template='b.tx'/>"), "4, template: game/maps/b.tx: No such file"},
       {objects("<object template='a.tmx'/>"), "4, template: this file is not a template"},
       {objects("<object template='../../b.tx'/>"), R"(4, template: the path "../../b.tx" leaves)"},
       {"<tileset firstgid='9' source='a.tmx'/>", "4, source: this file is not a tileset"},
       {"</map><map>", "4: an XML file has only one outermost element"}});
  EXPECT_THAT(report_of(with_map(
                  tmx("<tileset firstgid='9' source='b.tsx'/>"), "null",
                  {{"maps/b.tsx", "<tileset>\n<tile id='0'>\n" + property("terrain", "dor") + "</tile></tileset>"}})),
              StartsWith(R"(game/maps/b.tsx: line 3, value: unknown terrain "dor"; did you mean "door"?)"));
}

TEST(TiledXml, AFileThatWouldCostTooMuchIsRefused) {
  const auto report = [](const std::string& text) { return report_of(with_map(text)); };
  EXPECT_THAT(report(tmx(repeated("<group>", 50'000) + repeated("</group>", 50'000))),
              EndsWith("nested more than 32 levels deep"));
  EXPECT_THAT(report(R"(<!DOCTYPE map [<!ENTITY a "wall">]>)" + tmx("")),
              HasSubstr("declarations in a DOCTYPE are not read"));
  EXPECT_THAT(report(tmx(objects("<object type='wall' width='9e8' height='9e8'/>"))),
              EndsWith("cells in all their layers"));
  const std::string wordy = "<tile id='0' type='sign'>" + property("text", repeated("a", 1 << 20)) + "</tile>";
  EXPECT_THAT(report(tmx(objects(repeated("<object gid='1'/>", 100)), wordy)), EndsWith("with those inherited"));
  EXPECT_THAT(report(tmx(objects("<object gid='1'/>"), wordy + std::string(usual_tiles))),
              HasSubstr("markers may hold 1 MiB"));
}

TEST(TiledFiles, AnEmptyOneIsNamed) {
  EXPECT_THAT(report_of(with_map("\n")), StartsWith("game/maps/a.tmx: this file is empty"));
}

TEST(TiledFiles, ThoseOfLdtkAreNamed) {
  for (const std::string path : {"a.ldtk", "a.json"}) {
    EXPECT_THAT(report_of(draft_scenario(fmt::format(R"("map": "{}")", path),
                                         {{path, R"({"jsonVersion": "1.5.3", "levels": []})"}})),
                StartsWith(fmt::format("game/{}: this is a file of LDtk", path)));
  }
}

TEST(TiledTerrain, CollidesMakesAWallUnlessSomethingMoreIsSaid) {
  const std::string tiles = fmt::format(
      R"(<tile id="1">{0}</tile><tile id="2" type="water">{0}</tile><tile id="3">{1}</tile><tile id="4">{2}</tile>)",
      property("Collides", "True"), property("collides", "false", "bool"), property("TERRAIN", "Goal"));
  const Files files = with_map(tmx(layer("2,3,4,5"), tiles));
  EXPECT_EQ(terrain_in(files), "#~.*/..../....");
  EXPECT_EQ(terrain_in(files, 1), ".~../..../....");
}

TEST(TiledTerrain, GroupsAndTilesetsPassTheirsOn) {
  const std::string collides = property("collides", "true", "bool");
  EXPECT_EQ(terrain_under("<group>" + collides + layer("1,3") + "</group>"), "#+../..../....");
  EXPECT_EQ(terrain_under("<tileset firstgid='9'>" + collides + "</tileset>" + layer("0,12")), ".#../..../....");
}

TEST(TiledTerrain, TheJsonOfOldVersionsIsRead) {
  EXPECT_EQ(terrain_in(with_map(
                R"({"width": 4, "height": 1, "tilewidth": 8, "tileheight": 8, "properties": {"terrain": "goal"},
    "tilesets": [{"firstgid": 1, "tiles": {"2": {"type": "water"}}, "tileproperties": {"1": {"collides": true}}}],
    "layers": [{"type": "tilelayer", "width": 4, "height": 1, "data": [1, 2, 3, 0]}]})")),
            ".#~*");
}

std::string in_other_words() {
  return tmx(
      layer("1", R"(name="Rocks")") + layer("0,2,3,4,5"),
      fmt::format(R"(<tile id="1" type="Lake"/><tile id="2">{}</tile><tile id="3">{}</tile><tile id="4">{}</tile>)",
                  property("Solid", "1", "int"), property("kind", "gate"), property("kind", "moss")));
}

TEST(TiledTerrain, AMapThatNamesNoneIsRefusedWithItsOwnNames) {
  EXPECT_THAT(report_of(with_map(in_other_words())),
              AllOf(StartsWith("game/maps/a.tmx: line 1: nothing in this map names a terrain"),
                    HasSubstr(R"("tiled": {"layers")"),
                    EndsWith(R"("rocks". Its classes: "lake". Its properties: "kind", "solid")")));
  EXPECT_EQ(terrain_in(with_map(in_other_words()), 1), "..../..../....");
}

TEST(TiledLegend, GivesAMapsOwnNamesTheirTerrains) {
  EXPECT_EQ(terrain_in(with_map(in_other_words(), R"({"layers": {"rocks": "wall"}, "classes": {"LAKE": "water"},
    "properties": {"solid": "wall", "kind": {"Gate": "door"}}})")),
            "#~#+/..../....");
}

TEST(TiledLegend, BelongsToItsScenario) {
  json pack = json::parse(with_map(in_other_words(), R"({"layers": {"Rocks": "wall"}})").at("pack.json"));
  pack["scenarios"]["t"] = pack["scenarios"]["s"];
  pack["scenarios"]["t"]["tiled"]["layers"]["Rocks"] = "water";
  const auto rules = rules_of({{"pack.json", pack.dump()}, {"maps/a.tmx", in_other_words()}});
  EXPECT_EQ(drawn(rules->scenarios.at("s").floors.at(0)), "#.../..../....");
  EXPECT_EQ(drawn(rules->scenarios.at("t").floors.at(0)), "~.../..../....");
}

TEST(TiledLegend, FaultsAreNamed) {
  expect_faults(
      [](const std::string& legend) { return report_of(with_map(tmx(""), legend)); },
      "game/pack.json: /scenarios/s/tiled/",
      {{R"({"layers": {"Gruond": "wall"}})", R"(layers/Gruond: unknown layer "Gruond"; did you mean "ground"?)"},
       {R"({"classes": {"lake": "water"}})", R"(classes/lake: unknown class "lake")"},
       {R"({"properties": {"solid": "wall"}})", R"(properties/solid: unknown property "solid")"},
       {R"({"layers": {"Ground": "lava"}})", R"(layers/Ground: unknown terrain "lava")"},
       {R"({"markers": ["rta"]})", R"(markers/0: unknown class "rta"; did you mean "rat"?)"},
       {R"({"properties": {"team": {"rde": "wall"}}})", R"(properties/team/rde: unknown value "rde"; did you mean)"},
       {R"({"layer": {}})", R"(layer: unknown field "layer")"}});
  EXPECT_THAT(report_of(draft_scenario(R"("tiled": {})")), EndsWith("and the scenario has none"));
  EXPECT_THAT(report_of(with_map(in_other_words(), R"({"properties": {"kind": "wall"}})")),
              HasSubstr(R"({"kind": {"gate": "wall"}})"));
}

TEST(TiledPlaces, OffsetsOfLayersAndGroupsAddUp) {
  const Files files =
      with_map(tmx(R"(<group offsetx="30" offsety="6">)" + layer("2,0,0,2", R"(offsetx="-12")") + "</group>"));
  EXPECT_EQ(terrain_in(files), "..../..#./....");
  EXPECT_EQ(terrain_in(files, 1), "#..#/..../....");
}

TEST(TiledPlaces, ATilesetsOffsetMovesItsTiles) {
  const std::string tiles = R"(<tileoffset x="10" y="0"/>)" + std::string(usual_tiles);
  EXPECT_EQ(terrain_in(with_map(tmx(layer("2"), tiles))), "##../#.../#...");
  EXPECT_EQ(place_in(tmx(layer("2") + objects(R"(<object gid="4" x="10" y="20"/>)"), tiles)), (Cell{2, 1}));
}

TEST(TiledPlaces, AnObjectTurnsAroundItsOrigin) {
  const auto turned = [](int degrees) {
    return tmx(
        objects(fmt::format(R"(<object type="ball" x="20" y="20" width="20" height="10" rotation="{}"/>)", degrees)));
  };
  EXPECT_EQ(place_in(turned(90)), (Cell{1, 2}));
  EXPECT_EQ(place_in(turned(180)), (Cell{0, 1}));
  EXPECT_EQ(place_in(turned(-90)), (Cell{2, 0}));
  EXPECT_EQ(place_in(turned(630)), (Cell{2, 0}));
  EXPECT_EQ(place_in(turned(180), 1), (Cell{2, 2}));
}

TEST(TiledPlaces, TerrainObjectsTakeTheCellsThatTheyCover) {
  for (const auto& [object, expected] :
       Faults{{R"(<object gid="3" x="10" y="20" width="20" height="10"/>)", "..../.++./...."},
              {R"(<object gid="2" x="10" y="0" width="20" height="10" rotation="90"/>)", ".#../.#../...."},
              {R"(<object gid="2" type="water" x="0" y="10"/>)", "~.../..../...."},
              {R"(<object type="wall" x="-50" y="11" width="79" height="2"/>)", "..../###./...."},
              {R"(<object type="goal" x="10" y="10"><point/></object>)", "..../.*../...."},
              {R"(<object type="water" width="40" height="30"><ellipse/></object>)", ".~~./~~~~/.~~."},
              {R"(<object type="wall"><polygon points="0,0 32,0 0,32"/></object>)", "###./##../#..."},
              {R"(<object type="wall" x="5" y="5"><polyline points="0,0 30,0 30,20"/></object>)", "####/...#/...#"},
              {R"(<object gid="3" y="20"/><object gid="2" y="19"/>)", "..../+.../...."},
              {property("collides", "true") + R"(<object x="20" width="20" height="10"/><object><point/></object>)",
               "..##/..../...."}}) {
    EXPECT_EQ(terrain_under(objects(object)), expected) << object;
  }
  EXPECT_EQ(terrain_in(with_map(tmx(objects(R"(<object gid="3" y="10"/>)"))), 1), "..../..../....");
}

TEST(TiledSpawns, TakeListsAndClassesAsProperties) {
  const std::string as_xml = tmx(objects(R"(<object type="rat"><properties><property name="Team" value="red"/>
    <property name="skills" type="list"><item value="mend"/></property>
    <property name="items" type="list"><item value="potion"/><item value="potion"/></property>
    <property name="variables" type="class"><properties><property name="age" type="int" value="7"/></properties></property>
    </properties></object>)"));
  const std::string as_json =
      R"({"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "class": "floor", "layers": [
    {"type": "objectgroup", "objects": [{"type": "rat", "properties": [{"name": "Team", "value": "red"},
      {"name": "skills", "type": "list", "value": [{"type": "string", "value": "mend"}]},
      {"name": "items", "type": "list", "value": [{"type": "string", "value": "potion"}, {"type": "string", "value": "potion"}]},
      {"name": "variables", "type": "class", "value": {"age": 7}}]}]}]})";
  for (const std::string& text : {as_xml, as_json}) {
    const auto pack = rules_of(with_map(text));
    const engine::Outfit& outfit = pack->scenarios.at("s").spawns.at(1).outfit;
    EXPECT_THAT(outfit.skills.value(), ElementsAre(&pack->skills.at("mend")));
    EXPECT_EQ(outfit.items.value().at(0).count, 2);
    EXPECT_EQ(std::get<int>(outfit.variables.at(0).value), 7);
  }
}

TEST(TiledSpawns, ATileThatCollidesMayStillBeOne) {
  const std::string text = tmx(objects(R"(<object gid="2" x="10" y="10"/>)"),
                               "<tile id='1' type='ball'>" + property("collides", "true") + "</tile>");
  EXPECT_EQ(place_in(text), (Cell{1, 0}));
  EXPECT_EQ(terrain_in(with_map(text)), "..../..../....");
}

TEST(TiledMarkers, AreTheObjectsOfTheGamesOwnClasses) {
  const auto markers = markers_in(
      with_map(tmx(objects(R"(<object id="9" type="patrol" x="5" y="5"><polyline points="0,0 20,10"/></object>
    <object id="4" name="hall" class="camera_zone" x="10" y="-5" width="20" height="25"/><object id="5" name="a note"/>
    <object id="4" type="far_away" x="900"/>)"))));
  ASSERT_EQ(markers.size(), 3);
  EXPECT_EQ(markers[0].class_name + " " + markers[0].name, "camera_zone hall");
  EXPECT_EQ(markers[0].at, (Point{1000, -500}));
  EXPECT_EQ(markers[0].size, (Point{2000, 2500}));
  EXPECT_EQ(markers[0].cells.size, (engine::Size{2, 2}));
  EXPECT_THAT(markers[1].points, ElementsAre(Point{500, 500}, Point{2500, 1500}));
  EXPECT_EQ(markers[2].id, 10);
  EXPECT_EQ(markers[2].cells.at, (Cell{3, 0}));
}

TEST(TiledMarkers, ANearMissIsAnErrorUnlessTheScenarioListsIt) {
  for (const char* name : {"rats", "Ogre", "poiton", "wal"}) {
    const std::string text = tmx(objects(fmt::format(R"(<object type="{}"/>)", name)));
    const std::string legend = fmt::format(R"({{"markers": ["{}"]}})", name);
    EXPECT_THAT(report_of(with_map(text)), AllOf(HasSubstr("did you mean"), HasSubstr(legend)));
    EXPECT_EQ(markers_in(with_map(text, legend)).at(0).class_name, name);
  }
}

std::string tile(int id, std::string_view class_name, std::string_view inside = "") {
  return fmt::format(R"(<tile id="{}" type="{}">{}</tile>)", id, class_name, inside);
}

TEST(TiledSpawns, ATileThatNamesATerrainMayStillBeOneOrAMarker) {
  const std::string placed = layer("0,0,0,2") + objects(R"(<object gid="2" x="10" y="10"/>)");
  for (const std::string& ball :
       {tile(1, "ball", property("solid", "true")),
        tile(1, "",
             R"(<properties><property name="solid" value="1"/><property name="object" value="ball"/></properties>)")}) {
    const Files files = with_map(tmx(placed, ball), R"({"properties": {"solid": "wall"}})");
    EXPECT_EQ(rules_of(files)->scenarios.at("s").spawns.size(), 2);
    EXPECT_EQ(terrain_in(files), "...#/..../....");
  }
  const Files torch = with_map(tmx(placed, tile(1, "torch", property("terrain", "wall"))));
  EXPECT_EQ(markers_in(torch).at(0).class_name, "torch");
  EXPECT_EQ(terrain_in(torch), ".#.#/..../....");
}

TEST(TiledTerrain, ATileThatIsNeverDrawnNamesNone) {
  for (const std::string& text : {tmx(layer("5")), tmx("", tile(1, "water"))}) {
    EXPECT_THAT(report_of(with_map(text)), HasSubstr("nothing in this map names a terrain"));
    EXPECT_EQ(terrain_in(with_map(text, R"({"layers": {"Ground": "floor"}})")), "..../..../....");
  }
}

TEST(TiledTerrain, AFalsePropertyTakesBackWhatIsInherited) {
  for (const auto& [name, legend] : Faults{{"collides", "null"}, {"solid", R"({"properties": {"solid": "wall"}})"}}) {
    const std::string yes = property(name, "true");
    const std::string no = property(name, "false");
    for (const std::string& text :
         {tmx(layer("2,5", "", yes), tile(1, "", no)),
          tmx(fmt::format("<tileset firstgid='9'>{}{}</tileset>{}", yes, tile(0, "", no), layer("9,10"))),
          tmx(fmt::format("<group>{}{}{}</group>", yes, layer("1", "", no), layer("0,1"))),
          tmx(objects(fmt::format("{}<object>{}</object><object x='12' y='2'/>", yes, no)))}) {
      EXPECT_EQ(terrain_in(with_map(text, legend)), ".#../..../....") << text;
    }
  }
  EXPECT_EQ(terrain_in(with_map(tmx(layer("2", "class='water'"), tile(1, "", property("collides", "false"))))),
            "~.../..../....");
}

TEST(TiledTerrain, ASlipInWhatIsDrawnIsAnErrorUnlessTheScenarioKeepsIt) {
  const auto with_class = [](std::string_view name, const std::string& cells) {
    return tmx(layer(cells), tile(1, "wall") + tile(2, name));
  };
  for (const char* name : {"Walls", "watter", "wter", "wtaer", "open door", "StairsDown"}) {
    const std::string legend = fmt::format(R"({{"markers": ["{}"]}})", name);
    EXPECT_THAT(report_of(with_map(with_class(name, "2,3"))), AllOf(HasSubstr("did you mean"), HasSubstr(legend)));
    EXPECT_EQ(terrain_in(with_map(with_class(name, "2,3"), legend)), "#.../..../....");
    EXPECT_EQ(report_of(with_map(with_class(name, "2"))), "valid");
  }
  for (const char* name : {"well", "hall", "flood", "flower", "goat", "coal", "waiter", "odor", "floors"})
    EXPECT_EQ(report_of(with_map(with_class(name, "2,3"))), "valid") << name;
  EXPECT_THAT(report_of(with_map(tmx(layer("1", "class='walls'")))), HasSubstr(R"(did you mean "wall"?)"));
  const std::string lavas = tile(1, "", property("kind", "lava")) + tile(2, "", property("kind", "lvaa"));
  EXPECT_THAT(report_of(with_map(tmx(layer("2,3"), lavas), R"({"properties": {"kind": {"lava": "water"}}})")),
              HasSubstr(R"(the value "lvaa" names no terrain; did you mean "lava"?)"));
}

TEST(TiledTerrain, TheGamesOwnPropertyCalledTerrainCanBeKept) {
  const std::string text = tmx(objects("<object>" + property("terrain", "grass") + "</object>"));
  const std::string legend = R"({"properties": {"terrain": {}}})";
  EXPECT_THAT(report_of(with_map(text)), HasSubstr(legend));
  EXPECT_EQ(terrain_in(with_map(text, legend)), "..../..../....");
}

TEST(TiledPlaces, AThinPolygonKeepsItsArms) {
  EXPECT_EQ(terrain_under(objects("<object type='wall'><polygon points='0,1 23,1 23,30 21,30 21,3 0,3'/></object>")),
            "###./..#./..#.");
}

// Whether steps in eight directions lead from the left edge of a drawn map to its right edge.
bool can_be_crossed(const std::string& drawing, engine::Size size) {
  std::string cells = drawing;
  std::vector<Cell> open;
  open.reserve(drawing.size());
  for (int y = 0; y < size.height; ++y) open.push_back({0, y});
  while (!open.empty()) {
    const Cell cell = open.back();
    open.pop_back();
    if (std::min(cell.x, cell.y) < 0 || cell.y == size.height ||
        std::exchange(cells[(cell.y * (size.width + 1)) + cell.x], '#') == '#')
      continue;
    if (cell.x == size.width - 1) return true;
    for (const engine::Direction direction : engine::directions) open.push_back(cell + offset(direction));
  }
  return false;
}

TEST(TiledPlaces, NoActorSlipsThroughASlantedWall) {
  const auto crossed = [](const std::string& object) {
    return can_be_crossed(
        terrain_in(with_map(fmt::format(
            R"(<map class="floor" width="24" height="12" tilewidth="10" tileheight="10">{}</map>)", objects(object)))),
        {24, 12});
  };
  EXPECT_TRUE(crossed("<object type='wall' x='50' width='2' height='100'/>"));
  for (const char* shape : {"width='2' height='200'>", "width='10' height='200'>", "><polyline points='0,0 0,200'/>",
                            "><polygon points='0,0 2,0 2,200 0,200'/>"}) {
    for (int degrees = -45; degrees <= 45; degrees += 5) {
      EXPECT_FALSE(crossed(fmt::format("<object type='wall' x='{}' y='-10' rotation='{}' {}</object>",
                                       120 + (degrees * 3 / 2), degrees, shape)))
          << shape << degrees;
    }
  }
}

TEST(TiledMarkers, NeitherEraseWallsNorBecomeThemUnasked) {
  const std::string zone = "<object type='camera_zone' width='20' height='10'/>";
  const std::string on_wall = tmx(layer("2") + "<group name='G'>" + objects(zone) + "</group>");
  EXPECT_EQ(terrain_in(with_map(on_wall, R"({"layers": {"G": "floor"}})")), "#.../..../....");
  EXPECT_EQ(terrain_in(with_map(on_wall, R"({"layers": {"G": "wall"}})")), "##../..../....");
  EXPECT_EQ(terrain_in(with_map(on_wall, R"({"layers": {"G": "wall"}, "markers": ["camera_zone"]})")),
            "#.../..../....");
  const Files doors =
      with_map(tmx(objects("<object type='door'/><object gid='3' y='20'/>")), R"({"markers": ["door"]})");
  EXPECT_EQ(terrain_in(doors), "..../..../....");
  EXPECT_EQ(markers_in(doors).size(), 2);
}

TEST(TiledMarkers, OneWithATeamOrASeatMustBeListed) {
  for (const char* field : {"team", "Seat"}) {
    const std::string text =
        tmx(objects("<object type='skeleton'/><object type='skeleton'>" + property(field, "1") + "</object>"));
    EXPECT_THAT(report_of(with_map(text)), HasSubstr(R"(unknown actor, object or item "skeleton")"));
    EXPECT_EQ(markers_in(with_map(text, R"({"markers": ["skeleton"]})")).size(), 2);
  }
}

TEST(TiledProperties, ClashOnlyWhereTheyAreRead) {
  const auto twice = [](std::string_view class_name, std::string_view first, std::string_view second) {
    return with_map(
        tmx(objects(fmt::format("<object type='{}'><properties><property name='{}' value='1'/><property name='{}' "
                                "value='0'/></properties></object>",
                                class_name, first, second))));
  };
  EXPECT_EQ(markers_in(twice("speaker", "Sound", "sound")).at(0).properties, R"({"Sound":"1","sound":"0"})");
  EXPECT_THAT(report_of(twice("speaker", "Collides", "collides")), HasSubstr("is given twice"));
  EXPECT_THAT(report_of(twice("potion", "Count", "count")), HasSubstr("is given twice"));
}

TEST(TiledProperties, JsonInAStringMayHaveATrailingComma) {
  const Files files =
      with_map(tmx(objects("<object gid='4' y='10'>" + property("variables", "{&quot;a&quot;: 2,}") + "</object>")));
  EXPECT_EQ(std::get<int>(rules_of(files)->scenarios.at("s").spawns.at(1).outfit.variables.at(0).value), 2);
  EXPECT_THROW(terrain_in(files, 1), InvalidPack);
}

}  // namespace
}  // namespace fray::content
