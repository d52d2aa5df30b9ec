#include <gmock/gmock.h>

#include "fray/content/limits.hpp"
#include "fray/content/pack.hpp"
#include "fray/kit/scene.hpp"

namespace fray::content {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

// One problem a line.
std::string report_on_text(const std::string& text) {
  try {
    load_pack(Files{{"pack.json", text}}, "game");
    return "valid";
  } catch (const InvalidPack& invalid) {
    return invalid.what();
  }
}

std::string report_on_scene(kit::Script script) {
  if (script.map.empty()) script.map = {"A"};
  try {
    kit::setup_of(script);
    return "valid";
  } catch (const InvalidPack& invalid) {
    return invalid.what();
  }
}

std::string report_on_actor(const std::string& fields) {
  return report_on_scene({.actors = R"("A": {)" + fields + "}"});
}
std::string report_on_skill(const std::string& fields) {
  return report_on_scene({.skills = R"("s": {)" + fields + "}"});
}
std::string report_on_amount(const std::string& text) { return report_on_actor(R"("attack": ")" + text + "\""); }

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (; times > 0; --times) all += text;
  return all;
}

TEST(Problems, AreAllReportedInOneRunWithFileAndLocation) {
  const Files files{{"pack.json", R"({"format": 1, "name": "game",
    "skills": {"fireball": {"effects": [{"damage": "2d"}]}},
    "actors": {"orc": {"hp": 5, "hp": "many", "sped": 3, "skills": ["fireball", "firebal"]}},
    "scenarios": {"pit": {"map": ["#."], "victory": "none",
                          "spawns": [{"actor": "orc", "team": "a", "seat": 0, "at": [0, 0]}]}}})"}};
  std::vector<std::string> lines;
  try {
    load_pack(files, "game");
  } catch (const InvalidPack& invalid) {
    for (const Problem& problem : invalid.problems()) lines.push_back(problem.text());
  }
  EXPECT_THAT(
      lines,
      ElementsAre(R"(game/pack.json: /actors/orc/hp: duplicate key "hp")",
                  StartsWith(R"(game/pack.json: /skills/fireball/effects/0/damage: bad formula "2d")"),
                  R"(game/pack.json: /actors/orc/hp: expected a whole number from 1 to 1000000000, found "many")",
                  R"(game/pack.json: /actors/orc/skills/1: unknown skill "firebal"; did you mean "fireball"?)",
                  R"(game/pack.json: /actors/orc/sped: unknown field "sped"; did you mean "speed"?)",
                  "game/pack.json: /scenarios/pit/spawns/0/at: [0,0] is a wall"));
}

TEST(Problems, ADuplicateKeyIsLocatedInsideLists) {
  EXPECT_THAT(report_on_text(R"({"a/b": [[], {"x": 1}, {"x": 1, "x": 2}]})"),
              HasSubstr(R"(/a~1b/2/x: duplicate key "x")"));
}

TEST(Problems, BrokenJsonIsLocatedByLine) {
  EXPECT_THAT(report_on_text("{\r\n\"format\": 1\r\n]"),
              AllOf(StartsWith("game/pack.json: line 3"), HasSubstr("unexpected ']'")));
  EXPECT_THAT(report_on_text("{\n\"name\": \"caf\xe9\"}"), StartsWith("game/pack.json: line 2: this is not UTF-8"));
  EXPECT_THAT(report_on_text(""), StartsWith("game/pack.json: line 1"));
  EXPECT_EQ(report_on_text("[]"), "game/pack.json: expected an object, found a list");
}

TEST(Problems, ANewerFormatIsTheOnlyThingSaid) {
  EXPECT_EQ(report_on_text(R"({"format": 2, "novelty": 1})"),
            "game/pack.json: /format: format 2 is newer than this program, which reads format 1");
}

TEST(Problems, BadAmountsAreRefused) {
  for (const char* text : {"", "d", "2d0", "0d6", "101d6", "-5", "1.5", "2d6+", "ten", "1 2", "1-2", "1000000001",
                           "99999999999", "2d1000000000", "1.0.0"}) {
    EXPECT_THAT(report_on_amount(text), StartsWith("scene/pack.json: /actors/A/attack: bad formula")) << text;
  }
}

TEST(Problems, AnEndlessFractionIsRefusedWithoutExhaustingTheStack) {
  EXPECT_THAT(report_on_amount("1" + repeated(".0", 200'000)), HasSubstr("bad formula"));
}

TEST(Problems, BadActorFieldsAreRefused) {
  for (const char* field : {R"("hp": 0)", R"("hp": 1.5)", R"("hp": 1000000001)", R"("hp": 1e30)", R"("speed": -1)",
                            R"("counter": 1)", R"("glyph": "ab")", R"("glyph": "\u001b")", R"("color": "red")",
                            R"("ai": "smart")", R"("items": {"sword": 1})", R"("skills": {})", R"("move_cost": 0)"}) {
    EXPECT_THAT(report_on_actor(field), StartsWith("scene/pack.json: /actors/A/")) << field;
  }
}

TEST(Problems, ACancellableSkillMustBeFreeAndRollNoDice) {
  EXPECT_THAT(report_on_skill(R"("cancellable": true, "effects": [{"heal": "d6"}])"), HasSubstr("may not roll dice"));
  EXPECT_THAT(report_on_skill(R"("cancellable": true, "cost": 5, "effects": [])"), HasSubstr("its cost must be 0"));
}

TEST(Problems, AnEffectNamesExactlyOneKnownKind) {
  EXPECT_THAT(report_on_skill(R"("effects": [{"damge": 1}])"), EndsWith(R"(did you mean "damage"?)"));
  EXPECT_THAT(report_on_skill(R"("effects": [{"heal": 1, "drain": 1}])"), HasSubstr("one entry holds one effect"));
  EXPECT_THAT(report_on_skill(R"("effects": [{}])"), HasSubstr("an effect looks like"));
  EXPECT_THAT(report_on_skill(R"("effects": ["heal"])"), HasSubstr("expected an object"));
}

TEST(Problems, ASpawnNeedsAFreeCellOnTheMap) {
  EXPECT_THAT(report_on_scene({.map = {"Ab"}, .legend = R"("b": {"at": [0, 0]})"}),
              EndsWith("already taken by spawn 0"));
  EXPECT_THAT(report_on_scene({.legend = R"("A": {"at": [1, 0]})"}), HasSubstr("[1,0] is outside the map"));
  EXPECT_THAT(report_on_scene({.legend = R"("A": {"hp": 101})"}), EndsWith("but its maximum is 100"));
}

TEST(Problems, AScenarioMustBePlayable) {
  EXPECT_THAT(report_on_scene({.map = {"a"}}), EndsWith("nobody could play"));
  EXPECT_THAT(report_on_scene({.legend = R"("A": {"seat": 1})"}), EndsWith("no spawn has seat 0"));
  EXPECT_THAT(report_on_scene({.map = {"Ab"}, .legend = R"("b": {"seat": 0})"}), EndsWith("must be on one team"));
  EXPECT_THAT(report_on_scene({.scenario = R"("victory": "last_team")"}), HasSubstr("would be won at once"));
}

TEST(Problems, AMapIsARectangleOfKnownTiles) {
  EXPECT_THAT(report_on_scene({.map = {"A.", "."}}), EndsWith("/map/1: this row has 1 cells, but the first has 2"));
  EXPECT_THAT(report_on_scene({.map = {"A?"}}), HasSubstr("/map/0: unknown tile at x = 1"));
  EXPECT_THAT(report_on_scene({.scenario = R"("map": [])"}), EndsWith("a map has at least one row"));
}

TEST(Problems, SizesPastTheLimitsAreRefused) {
  EXPECT_EQ(report_on_scene({.map = {"A" + repeated(".", limits::map_side - 1)}}), "valid");
  EXPECT_THAT(report_on_scene({.map = {"A" + repeated(".", limits::map_side)}}), HasSubstr("a row of 1 to 1024 cells"));
  EXPECT_THAT(report_on_scene({.actors = '"' + repeated("n", limits::name_characters + 1) + "\": {}"}),
              HasSubstr("a name has 1 to 64 characters"));
  EXPECT_THAT(report_on_actor(R"("skills": [)" + repeated("0,", 32) + "0]"), EndsWith("33 entries; the limit is 32"));
  EXPECT_THAT(report_on_text(repeated("[", 100'000)), EndsWith("nested more than 32 levels deep"));
  EXPECT_THAT(report_on_text(repeated(" ", limits::pack_bytes + 1)), EndsWith("may hold 8 MiB in all"));
}

TEST(Problems, TheReportItselfHasALimit) {
  EXPECT_THAT(report_on_text("{" + repeated(R"("a": 1,)", 1000) + R"("a": 1})"), EndsWith("stopped after 200 errors"));
}

TEST(Problems, NeverCarryATerminalEscape) {
  const std::string report = report_on_scene({.actors = R"("\u001b[2J": {"\u001b[2J": "\u009b"})"});
  EXPECT_THAT(report, HasSubstr("control character"));
  EXPECT_EQ(report.find('\x1b'), std::string::npos);
}

}  // namespace
}  // namespace fray::content
