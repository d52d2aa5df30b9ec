#include <gmock/gmock.h>

#include "fray/simulate/edits/pack_text.hpp"
#include "fray/simulate/edits/patch.hpp"
#include "fray/simulate/edits/range.hpp"
#include "fray/simulate/study.hpp"
#include "game.hpp"

namespace fray::simulate {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

auto refuses(const std::string& message) { return ThrowsMessage<std::invalid_argument>(HasSubstr(message)); }

// As Windows and a German spreadsheet save them.
class Edits : public testing::Test {
 protected:
  Edits() {
    folder_.write("pack.json", R"({"format": 1, "name": "cave", "include": ["my beasts.json"], "stats": {"armor": 1},
      "rows": {"actors": "actors.csv", "skills": "skills.csv"}, "tables": {"chart": "chart.csv", "lair": "lair.csv"},
      "scenarios": {"den": {"map": ["..."], "spawns": [{"actor": "rat", "team": "a", "seat": 0, "at": [0, 0]},
                                                       {"actor": "orc", "team": "b", "at": [2, 0]}]}}})");
    folder_.write(
        "my beasts.json",
        "\xEF\xBB\xBF{ // \"hp\": 1, }\r\n  \"actors\": {\r\n    \"a~b\": {\"title\": \"}\\\"\", \"hp\": 2},\r\n"
        "    \"rat\": { \"hp\" : /* was 7 */ 8, \"skills\": [\r\n\"bite\"], },\r\n  }\r\n}");
    folder_.write(
        "actors.csv",
        "\xEF\xBB\xBFsep=;\r\nOur monsters\r\n\r\nname;# note;HP;Armor;skills\r\nelf;\"a;\r\n\"\"b\"\"\";5\r\n"
        "orc;big; 30 ;;bite\r\n");
    folder_.write("skills.csv", "name,effects.0.heal,effects.1.damage,price\nbite,,3,\n");
    folder_.write("chart.csv", ";fire;ice\nfire;0,5;2\n");
    folder_.write("lair.csv", "actor,weight\nrat,1\nrat,2\n");
  }

  PackText with(const std::vector<std::string>& typed) const {
    return PackText(folder_.path()).with(read_changes(typed));
  }

  // The file's text has `before` in just one place, which is now `after`.
  void expect_edit(const std::string& typed, const std::string& file, const std::string& before,
                   const std::string& after) const {
    std::string text = kit::read_whole(folder_ / file);
    ASSERT_EQ(text.find(before), text.rfind(before));
    const PackText changed = with({typed});
    EXPECT_EQ(changed.files().at(file), text.replace(text.find(before), before.size(), after));
    EXPECT_EQ(changed.written_at(read_change(typed).pointer), read_change(typed).value);
    EXPECT_NO_THROW(changed.load());
  }

  kit::TempFolder folder_;
};

TEST_F(Edits, ChangeOnlyTheValueInAJsonFile) {
  expect_edit("/actors/rat/hp=12", "my beasts.json", "*/ 8,", "*/ 12,");
  expect_edit("/actors/a~0b/hp=3", "my beasts.json", "2}", "3}");
  expect_edit("/scenarios/den/spawns/1/at/0=1", "pack.json", "[2, 0]", "[1, 0]");
}

TEST_F(Edits, AddWhatHadADefault) {
  expect_edit("/actors/rat/attack=d6 + 2", "my beasts.json", "\"bite\"]", R"("bite"], "attack": "d6 + 2")");
  expect_edit("/actors/rat/stats/armor=3", "my beasts.json", "\"bite\"]", R"("bite"], "stats": {"armor": 3})");
  expect_edit("/scenarios/den/spawns/1/hp=4", "pack.json", "[2, 0]", R"([2, 0], "hp": 4)");
}

TEST_F(Edits, ChangeOnlyTheCellInACsvFile) {
  expect_edit("/actors/orc/hp=31", "actors.csv", " 30 ", " 31 ");
  expect_edit("/actors/orc/stats/armor=2", "actors.csv", ";;bite", ";2;bite");
  expect_edit("/actors/elf/stats/armor=2", "actors.csv", ";5\r", ";5;2\r");
  expect_edit("/actors/orc/skills/1=bite", "actors.csv", ";bite", R"(;"[""bite"", ""bite""]")");
  // The row's first effect is under the second's header.
  expect_edit("/skills/bite/effects/0/damage=max(1, 2)", "skills.csv", ",3,", ",\"max(1, 2)\",");
  expect_edit("/tables/chart/fire/ice=1.125", "chart.csv", ";2", ";1,1250");
  expect_edit("/tables/lair/3/weight=5", "lair.csv", "rat,2", "rat,5");
}

TEST_F(Edits, GiveACsvFileAColumnThatItLacks) {
  const auto pack = with({"/actors/orc/speed=50"}).load();
  EXPECT_EQ(std::pair(pack->rules->actors.at("orc").speed, pack->rules->actors.at("elf").speed), std::pair(50, 100));
}

TEST_F(Edits, MayNameAFileThatThePackDidNotUse) {
  folder_.write("wide.txt", ".....\n");
  EXPECT_EQ(with({"/scenarios/den/map=wide.txt"}).load()->files.at("wide.txt"), ".....\n");
  EXPECT_THAT([&] { with({"/scenarios/den/map=../wide.txt"}).load(); }, refuses("leaves the pack's folder"));
}

TEST_F(Edits, LeaveTextInACellAsText) {
  EXPECT_EQ(with({R"(/actors/orc/title="1.500")"}).written_at("/actors/orc/title"), R"("1.500")");
  const std::vector<std::string> into_a_title{R"(/actors/orc/title="[Boss] Orc")", "/actors/orc/title/0=3"};
  EXPECT_THAT([&] { with(into_a_title); }, refuses(R"(has no part "0")"));
}

TEST_F(Edits, SayWhatIsWrong) {
  for (const auto& fault : std::vector<std::pair<std::string, std::string>>{
           {"/actors/rta/hp=1", R"(/actors/rta/hp: unknown name "rta"; did you mean "rat"?)"},
           {R"(/skills/bit={"effects": []})", R"(unknown name "bit"; did you mean "bite"?)"},
           {"/actor/rat/hp=1", R"(did you mean "actors"?)"},
           {"actors.rat.hp=1", R"(did you mean "/actors/rat/hp"?)"},
           {"/actors/rat/hp/max=1", R"(leads to 8, which has no part "max")"},
           {"/actors/rat/skills/2=bite", R"("2" is no place in a list of 1)"},
           {"/actors/rat/hp=many", R"(my beasts.json: /actors/rat/hp: expected a whole number)"},
           {"/actors/rat/skills=[bite]", "starts like JSON"},
           {"/actors/orc/sped=1", R"(did you mean "speed"?)"},
           {"/actors/orc=1", "set its fields one by one"},
           {"/tables/chart/fire/ica=1", R"(unknown column "ica"; did you mean "ice"?)"},
           {"/tables/lair/rat/weight=1", R"("rat" is in the rows 2, 3 of lair.csv)"}})
    EXPECT_THAT([&] { with({fault.first}).load(); }, refuses(fault.second));
}

TEST_F(Edits, MakeAPatchThatGitAndPatchBothApply) {
  const PackText before(folder_.path());
  const PackText after = with({"/actors/rat/skills=[]", "/actors/rat/hp=9", "/actors/orc/speed=50",
                               "/tables/chart/fire/fire=0.75", "/scenarios/den/spawns/1/hp=4"});
  const kit::TempFolder other;
  const std::string patch = other.write("change.patch", patch_between(before.files(), after.files(), ""));
  const auto expect_files = [&](const PackText& text) {
    for (const auto& [file, bytes] : text.files()) EXPECT_EQ(kit::read_whole(folder_ / file), bytes);
  };
  EXPECT_EQ(kit::run({"git", "-C", folder_.path(), "apply", patch}).status, 0);
  expect_files(after);
  EXPECT_EQ(kit::run({"patch", "-p1", "--reverse", "-d", folder_.path(), "-i", patch}).status, 0);
  expect_files(before);
}

TEST(Patch, HasAHunkForEachGroupOfNearLines) {
  EXPECT_EQ(
      patch_between({{"f", "a\nb\nc\nd\ne\nf\ng\nh\ni\nj\nk"}}, {{"f", "A\nB\nc\nd\ne\nf\ng\nh\ni\nj\nK"}}, "pack"),
      "--- a/pack/f\n+++ b/pack/f\n@@ -1,5 +1,5 @@\n-a\n+A\n-b\n+B\n c\n d\n e\n@@ -8,4 +8,4 @@\n h\n i\n j\n"
      "-k\n\\ No newline at end of file\n+K\n\\ No newline at end of file\n");
}

TEST(Ranges, ListTheirValues) {
  const auto values = [](const std::string& text) { return read_range("/a=" + text, 10).values; };
  EXPECT_THAT(values("8..21:4"), ElementsAre("8", "12", "16", "20"));
  EXPECT_THAT(values("-0.1..0.2"), ElementsAre("-0.1", "0", "0.1", "0.2"));
  EXPECT_THAT(values("10%..20%:10"), ElementsAre(R"("10%")", R"("20%")"));
  EXPECT_THAT(values("d{6..8:2} + atk"), ElementsAre(R"("d6 + atk")", R"("d8 + atk")"));
  EXPECT_THAT(values("5, max(1, 2), [1,2], true"), ElementsAre("5", R"j("max(1, 2)")j", "[1,2]", "true"));
  for (const auto& fault : std::vector<std::pair<std::string, std::string>>{{"9..8", "write 8..9"},
                                                                            {"1..5:0", "above 0"},
                                                                            {"1..11", "11 values; the limit is 10"},
                                                                            {"d4..d8", "is no range"},
                                                                            {"1...5", "is no range"},
                                                                            {"1,,2", "no value beside it"},
                                                                            {"1,1", "twice"}})
    EXPECT_THAT([&] { values(fault.first); }, refuses(fault.second));
}

TEST(Ranges, FindTheirNumberInAFormula) {
  const Range range = read_range("/a=d6 + {-2..2}", 10);
  EXPECT_EQ(range.number_in(R"("d6+7")"), 7);
  EXPECT_EQ(range.number_in(R"("d6 - 1")"), -1);
  EXPECT_EQ(range.number_in(R"("d6")"), 0);
  EXPECT_EQ(range.number_in(R"("d66")"), std::nullopt);
}

}  // namespace
}  // namespace fray::simulate
