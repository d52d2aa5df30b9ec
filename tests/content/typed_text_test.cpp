#include <nlohmann/json.hpp>

#include "drafts.hpp"
#include "fray/content/setup.hpp"

namespace fray::content {
namespace {

Files with_typed_map(const std::string& text) { return draft_scenario(R"("map": "a.txt")", {{"a.txt", text}}); }

std::string first_floor_in(const Files& files) { return drawn(rules_of(files)->scenarios.at("s").floors.at(0)); }

Files with_teams(const std::string& first, const std::string& second) {
  return draft_scenario(R"("spawns": [{"actor": "hero", "seat": 0, "at": [0, 0], "team": ")" + first +
                        R"("}, {"actor": "rat", "at": [1, 0], "team": ")" + second + "\"}]");
}

TEST(TypedText, AMapMayHaveABlankBetweenItsCells) {
  for (const char* text : {"# + >\n< . ~\n", "#\t+\t>\r\n<\t.\t~\t\r\n"})
    EXPECT_EQ(first_floor_in(with_typed_map(text)), "#+>/<.~");
  EXPECT_EQ(first_floor_in(draft_scenario(R"("map": ["# + > ", "< . ~"])")), "#+>/<.~");
}

TEST(TypedText, ASpaceThatMayBeACellIsRefusedAndAStrayTileIsNamed) {
  expect_faults([](const std::string& text) { return report_of(with_typed_map(text)); }, "game/a.txt: ",
                {{"###\n# #\n###", "line 2: unknown tile at x = 1: a space; put one between all the cells"},
                 {"# # #\n#   #", "line 2: unknown tile at x = 1: a space"},
                 {"...\n.＃.", R"(line 2: unknown tile at x = 1: a full-width "＃" (U+FF03))"},
                 {". . .\n. . 波", R"(line 2: unknown tile at x = 2: "波" (U+6CE2))"}});
}

TEST(TypedText, ACommaMayFollowAnyLastValueButStandsForNone) {
  Files files = draft(R"("description": "a,] \",}")");
  const std::string plain = nlohmann::json::parse(files.at("pack.json")).dump(1);
  std::string typed;
  for (std::size_t at = 0; at < plain.size(); ++at) {
    const bool is_last = plain[at] == '\n' && std::string("]}").find(plain[plain.find_first_not_of("\n ", at)]) < 2;
    typed += is_last ? std::string(", /* , */ // \"\n") : std::string(1, plain[at]);
  }
  files["pack.json"] = typed;
  EXPECT_EQ(rules_of(files)->description, "a,] \",}");
  EXPECT_EQ(first_floor_in(files), "....#/....~/....+");
  for (const char* text : {"[,]", "{,}", "[1,,]", R"({"a":,})"})
    EXPECT_THAT(report_of({{"pack.json", text}}), HasSubstr("unexpected ','")) << text;
}

TEST(TypedText, ALookalikeIsNamedWhereverItDoesHarm) {
  EXPECT_THAT(report_of({{"pack.json", "{\"name\": \"game”,\n}"}}),
              AllOf(StartsWith("game/pack.json: line 1"), HasSubstr("holds a curly quote (U+201D)")));
  EXPECT_THAT(report_of(draft(R"("actors": {"rat": {"hp": "５"}})")), HasSubstr(R"(a full-width "５" (U+FF15))"));
  EXPECT_THAT(report_of(draft(R"("actors": {"rat": {"hp\u00a0": 5}})")), HasSubstr("a no-break space (U+00A0)"));
  EXPECT_THAT(report_of(draft(R"("scripts": ["a.lua"])", {{"a.lua", "-- é\nreturn {'é', “a”}"}})),
              EndsWith("line 2: unexpected symbol near a curly quote (U+201C)"));
}

TEST(TypedText, NoMessageCutsACharacter) {
  for (const std::string shift : {"", "a", "aa"}) {
    const std::string text = shift + repeated("波", 200);
    for (const Files& files : {Files{{"pack.json", "[\"" + text + "\n"}}, draft('"' + text + "\": 1")})
      EXPECT_THAT(report_of(files), AllOf(HasSubstr("波"), testing::Not(HasSubstr("\\x"))));
  }
}

TEST(TypedText, LimitsOnNamesAndTitlesCountCharacters) {
  const auto report = [](std::size_t name, std::size_t title) {
    return report_of(draft(R"("actors": {")" + repeated("波", name) + R"(": {"hp": 1, "title": ")" +
                           repeated("🙂", title) + "\"}}"));
  };
  EXPECT_EQ(report(64, 64), "valid");
  EXPECT_THAT(report(65, 64), HasSubstr("a name has 1 to 64 characters"));
  EXPECT_THAT(report(64, 65), EndsWith("this text has 65 characters; the limit is 64"));
}

TEST(TypedText, ANameHasNoBlankAtAnEndExceptUnderTheFirstRules) {
  for (const auto& [name, code] : Faults{{"red\u00a0", "00A0"},
                                         {"\u200b", "200B"},
                                         {"\u3000red", "3000"},
                                         {"\u3164", "3164"},
                                         {"\ufe0f", "FE0F"},
                                         {"red\u200d", "200D"},
                                         {"波\u00a0\u200d", "00A0"}}) {
    for (const Files& files : {with_teams("red", name), draft(R"("actors": {")" + name + R"(": {"hp": 1}})")}) {
      EXPECT_THAT(report_of(files), HasSubstr("(U+" + code + "), which shows as nothing"));
      EXPECT_NO_THROW(load_pack(files, "game", engine::rules_of_version(1)));
    }
  }
  for (const char* name : {"\u2764\ufe0f", "red\u00a0team", "\U00050000"})
    EXPECT_EQ(report_of(with_teams("red", name)), "valid");
}

TEST(TypedText, TeamsMayNotDifferOnlyInCaseExceptUnderTheFirstRules) {
  for (const auto& [first, second] : Faults{{"red", "Red"}, {"Équipe", "équipe"}, {"ΟΔΟΣ", "οδος"}, {"ТЬМА", "тьма"}}) {
    EXPECT_THAT(report_of(with_teams(first, second)), HasSubstr("differ only in case")) << first;
    EXPECT_EQ(load_pack(with_teams(first, second), "game", engine::rules_of_version(1))
                  ->rules->scenarios.at("s")
                  .teams.size(),
              2U);
  }
  EXPECT_EQ(report_of(with_teams("equipe", "équipe")), "valid");
  const auto pack = rules_of(draft(""));
  EXPECT_THAT(report_of([&] {
                apply_setup(*pack, pack->scenarios.at("s"),
                            R"({"spawns": [{"actor": "rat", "team": "BLUE", "at": [0, 0]}]})");
              }),
              HasSubstr(R"("blue" and "BLUE" differ only in case)"));
}

}  // namespace
}  // namespace fray::content
