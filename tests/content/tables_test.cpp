#include "fray/content/tables.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "drafts.hpp"
#include "fray/kit/paths.hpp"

namespace fray::content {
namespace {

Files with_rows(const std::string& csv, const std::string& section = "actors", const std::string& more = "") {
  return draft(fmt::format(R"("rows": {{"{}": "a.csv"}}{})", section, more), {{"a.csv", csv}});
}

Files with_table(const std::string& csv) { return draft(R"("tables": {"t": "a.csv"})", {{"a.csv", csv}}); }

std::string rows_report(const std::string& csv) { return report_of(with_rows(csv)); }
std::string table_report(const std::string& csv) { return report_of(with_table(csv)); }

// Its header and rows, with each number in millionths.
std::string table_of(const std::string& csv) {
  const auto pack = rules_of(with_table(csv));
  const engine::Table& table = pack->tables.at("t");
  std::string text;
  for (const std::string& column : table.columns) text += column + "|";
  for (const auto& row : table.rows) {
    text += "/";
    for (const engine::TableCell& cell : row)
      text += (cell.millionths ? std::to_string(*cell.millionths) : cell.text) + "|";
  }
  return text;
}

TEST(Sheets, ReadTheSameHoweverTheyAreSaved) {
  for (const char* csv : {
           "kind,a,b\nfire,0.5,x y\nice,2,\n",
           "kind,a,b\nfire,\uFF10\uFF0E\uFF15,x y\nice,\uFF12\n",
           "kind;a;b\r\nfire;0,5;x y\r\nice;2;",
           "kind\ta\tb\rfire\t50%\tx y\rice\t2.0\r",
           "\xEF\xBB\xBFsep=|\nkind|a|b\nfire|.5|x y\nice|+2|\n",
           "\"kind\",\"a\",\"b\"\n\"fire\",\"0,5\",\"x\r\ny\"\n\"ice\",\"2E+00\",\"\"\n",
           "Chart,,,,\n,,,,\nkind,a,b,,\n\nfire,0.5,x y,,\n,,,,\nice,2,,,\n,,,,\n",
           "Chart, second draft\nAuthor:;Ann\nkind;a;b\nfire;0,5;x y\nice;2;\n",
           "# fire, ice, and so on\nkind,a,b\n# hot ones\nfire,0.5,x y\nkind,a,b\nice,2\n",
           ",kind , a,,#why,b\n, fire\u00A0,  0.5 ,,\"1,000\", \"x y\" \n,ice,2\n",
       }) {
    EXPECT_EQ(table_of(csv), "kind|a|b|/fire|500000|x y|/ice|2000000||") << csv;
  }
}

TEST(Sheets, FindTheHeaderOfAChartAndOfASingleColumn) {
  EXPECT_EQ(table_of("Costs\n,1,2\nx,3,4\n"), "|1|2|/x|3000000|4000000|");
  EXPECT_EQ(table_of("Costs\n,gold\nx,3\n"), "|gold|/x|3000000|");
  EXPECT_EQ(table_of("Monsters\nactor\nrat\n"), "actor|/rat|");
  EXPECT_EQ(table_of("By,Ann\n\nactor,weight\nrat,1\n"), "actor|weight|/rat|1000000|");
  EXPECT_EQ(table_of("k,v\nnail,5\" long\n"), "k|v|/nail|5\" long|");
}

TEST(Sheets, LetOtherNumbersSettleAThousand) {
  EXPECT_EQ(table_of("k;a;b\nx;1.000;0,5\n"), "k|a|b|/x|1000000000|500000|");
  EXPECT_EQ(table_of("k;a;b\nx;1.000;0.5\n"), "k|a|b|/x|1000000|500000|");
  EXPECT_EQ(table_of("k;a;b\nx;1,000;2,000,000\n"), "k|a|b|/x|1000000000|2000000000000|");
  EXPECT_EQ(table_of("k;a;b\nx;\u22121\u202F000;0.6666666667\n"), "k|a|b|/x|-1000000000|666667|");
}

TEST(Sheets, NameTheCellAndTheCauseOfAFault) {
  expect_faults(
      table_report, "game/a.csv: ",
      {{"k;a\nx;1,000\n", R"(row 2, column "a": in "1,000" the comma could mark thousands or decimals, and the file's )"
                          "other numbers do not settle which; write 1000 or 1,0000"},
       {"k;a;b;c\nx;1.250;0,5;0.5\n", R"(row 2, column "a": in "1.250" the point could)"},
       {"Title\n\nk,a\n\"x\ny\",1\n\nz,#DIV/0!\n", R"(row 6, column "a": the spreadsheet's formula failed)"},
       {"sep=;\nk;a\nx;1E+30\n", R"(row 2, column "a": "1E+30" is too large)"},
       {"k,a\nx,0,5\ny,1\n", R"(row 2, column C: "5" has no header above it in row 1)"},
       {"k,a\nx,b,stray\ny,c\n", R"(row 2, column C: "stray" has no header)"},
       {"k,a\nx,\"open\ny,2\n", R"(row 2, column "a": this cell opens a quote that is never closed)"},
       {"k,a\nx,\"open\ny,\"b\"\n", R"(row 2, column "a": text follows this cell's closing quote)"},
       {"k,a,a\nx,1,2\n", R"(row 1, column C: another column has the header "a")"},
       {"k,a\nx,1\nx,2\n", R"(row 3, column "k": "x" is already the name of row 2)"},
       {",a,b\nx,1,1\n,2,2\n", "row 3, column A: this row needs a name"},
       {"k,a\nx,\x1b\n", R"(row 2, column "a": "\x1b" holds a control character)"},
       {"k,a\nx,caf\xE9\n", "line 2: this is not UTF-8"},
       {"k,a\nx,(2)\n", R"x(row 2, column "a": "(2)" may or may not be negative; write -2 or 2)x"},
       {"k,a\n", "row 1, column A: this is the header, and no rows follow it"},
       {",,\n\n", "this file is empty"}});
  EXPECT_THAT(report_of(draft(R"("tables": {"t": "a.XLSX"})")), HasSubstr("save its sheet as CSV"));
}

TEST(Sheets, HaveLimits) {
  const std::string most = "actor,weight\n" + repeated("rat,1\n", 10'000);
  EXPECT_EQ(table_report(most + repeated(",\n", 100'000)), "valid");
  expect_faults(table_report, "game/a.csv: ",
                {{most + "rat,1\n", R"(row 10002, column "actor": a table has at most 10000 rows)"},
                 {"k,a\nx" + repeated(",", 256) + "1", "row 2, column IW: a table has at most 256 columns"},
                 {"k,a\nx," + repeated("y", 16'385), R"(row 2, column "a": this cell has 16385 bytes)"}});
  std::string tables = R"("t": "a.csv")";
  for (int copy = 0; copy < 25; ++copy) tables += fmt::format(R"(, "t{}": "a.csv")", copy);
  EXPECT_THAT(report_of(draft(R"("tables": {)" + tables + "}", {{"a.csv", most}})), EndsWith("at most 500000 cells"));
}

TEST(Rows, GiveDefinitionsTheirFields) {
  const auto pack = rules_of(with_rows(
      "HP,Name,Strength,mana,Move Cost,counter,flee_below,skills,size,title,glyph,Items.Potion,meta.Tier,# note\n"
      "12,orc,7,3,150,True,25.0%,\"mend; mend,\nmend\",\"[2, 1]\",1.000,[,2,3,anything\n"
      "5,101\n"));
  const engine::ActorKind& orc = pack->actors.at("orc");
  EXPECT_EQ(orc.max_hp, 12);
  EXPECT_EQ(count_of(orc.stats, pack->stats.at("strength")), 7);
  EXPECT_EQ(count_of(orc.resources, pack->resources.at("mana")), 3);
  EXPECT_EQ(orc.move_cost, 150);
  EXPECT_TRUE(orc.counter);
  EXPECT_EQ(orc.flee_below, 25);
  EXPECT_EQ(orc.skills.size(), 3);
  EXPECT_EQ(orc.size, (engine::Size{2, 1}));
  EXPECT_EQ(orc.title, "1.000");
  EXPECT_EQ(orc.look.glyph, "[");
  EXPECT_EQ(orc.meta, R"({"Tier":3})");
  EXPECT_TRUE(pack->actors.at("101").stats.empty());
}

TEST(Rows, ComeFromAnyFileForAnySectionAndKnowEachOthersNames) {
  const auto pack = rules_of(draft(R"("include": ["more.json"], "rows": {"actors": ["a.csv", "b.csv"]})",
                                   {{"more.json", R"({"rows": {"stats": "stats.csv", "items": "items.csv"}})"},
                                    {"a.csv", "Hero,hp,atk,attack,.attack\nann,9,4,6,2\n"},
                                    {"b.csv", "name,hp,loot.1.item,loot.1.count,loot.0.item\nbob,9,7,2,\n"},
                                    {"stats.csv", "name,default\nATK,1\nattack,0\n"},
                                    {"items.csv", "name,effects.0.heal,effects.1.damage\n7,,d4\n"}}));
  EXPECT_EQ(count_of(pack->actors.at("ann").stats, pack->stats.at("ATK")), 4);
  EXPECT_EQ(count_of(pack->actors.at("ann").stats, pack->stats.at("attack")), 6);
  ASSERT_EQ(pack->actors.at("bob").loot.size(), 1);
  EXPECT_EQ(pack->actors.at("bob").loot[0].item, &pack->items.at("7"));
  EXPECT_EQ(pack->items.at("7").effects.size(), 1);
}

TEST(Rows, AreBlamedByRowAndColumn) {
  expect_faults(
      rows_report, "game/a.csv: ",
      {{"Units\nname,HP\n\norc,many\n", R"(row 4, column "HP": expected a whole number)"},
       {"name,hp,Sped\na,1,1\nb,1,1\n", R"(row 2, column "Sped": unknown field "sped"; did you mean "speed"?)"},
       {"name,hp,stats.strenth\na,1,1\n", R"(row 2, column "stats.strenth": unknown stat "strenth"; did you mean)"},
       {"name,hp,skills\na,1,mend;mnd\n",
        R"(row 2, column "skills", at /1: unknown skill "mnd"; did you mean "mend"?)"},
       {"name,hp,loot.0.item,loot.3.item\na,1,,potin\n", R"(row 2, column "loot.3.item": unknown item "potin")"},
       {"name,hp,size\na,1,[1 2]\n", R"(row 2, column "size": bad JSON at line 1)"},
       {"name,hp,size,size.x\na,1,2,2\n", R"(row 2, column "size.x": another cell of this row already gives)"},
       {"name,hp,speed\na,,1\n", R"(row 2: missing field "hp")"},
       {"name,hp\na,1\nb,2\nTotal,3\n", R"(row 4, column "name": this looks like a row of totals)"},
       {"name,hp,Remarks\na,1,x\n", R"(row 2, column "Remarks": unknown field "remarks"; a column of notes has)"},
       {"name,hp\n,1\n", R"(row 2, column "name": this row needs a name)"},
       {"name,hp\na,1\na,2\n", R"(row 3, column "name": "a" is already defined in row 2)"},
       {"name,hp\nrat,1\n", R"(row 2: "rat" is already defined in game/pack.json)"},
       {"name,hp,HP\na,1,1\n", R"(row 1, column "HP": the column "hp" is the same field)"},
       {"name,hp,stats.\na,1,1\n", R"(row 1, column "stats.": a header is a field)"}});
  EXPECT_EQ(report_of(with_rows("name\n", "actor")),
            R"(game/pack.json: /rows/actor: unknown field "actor"; did you mean "actors"?)");
  EXPECT_THAT(report_of(with_rows("name,hp,mana\na,1,1\n", "actors", R"(, "stats": {"mana": 0})")),
              EndsWith(R"(write "stats.mana" or "resources.mana")"));
}

TEST(LookUps, FindCellsByRowAndColumn) {
  const auto pack = rules_of(draft(R"("tables": {"t": {"file": "a.csv", "default": 1.5, "title": "Chart"}})",
                                   {{"a.csv", "level,1.0,boss\n2.00,TRUE,\n3,1 000,troll\n"}}));
  const engine::Table& table = pack->tables.at("t");
  EXPECT_EQ(table.title, "Chart");
  EXPECT_EQ(table.find("2", "1")->millionths, 1'000'000);
  EXPECT_EQ(table.find("3", "1")->text, "1000");
  EXPECT_EQ(table.find("3", "boss")->millionths, std::nullopt);
  EXPECT_EQ(table.find("2", "boss"), nullptr);
  EXPECT_EQ(table.otherwise.millionths, 1'500'000);
}

TEST(WeightedTables, DrawByWeightAmongTheRowsThatFitTheFloor) {
  const auto pack =
      rules_of(with_table("Actor,Weight,Min Floor,Max Floor\nhero,0\nrat,75%,1,2\nogre,0.25,2,3\nrat,,9,\n"));
  const engine::DiceKey key = engine::key_from_seed("draws");
  const auto draws_on = [&](int floor) {
    std::int64_t draws = 0;
    engine::Roller roller(key, engine::EntityId{1}, draws);
    std::map<std::string, int> counts;
    for (int draw = 0; draw < 4000; ++draw) {
      const engine::TableEntry* entry = draw_from(pack->tables.at("t"), floor, roller);
      ++counts[entry != nullptr ? entry->actor->name : "nothing"];
    }
    return counts;
  };
  using testing::Pair;
  EXPECT_THAT(draws_on(0), ElementsAre(Pair("nothing", 4000)));
  EXPECT_THAT(draws_on(1), ElementsAre(Pair("rat", 4000)));
  EXPECT_THAT(draws_on(2),
              ElementsAre(Pair("ogre", AllOf(testing::Gt(900), testing::Lt(1100))), Pair("rat", testing::_)));
  EXPECT_THAT(draws_on(3), ElementsAre(Pair("ogre", 4000)));
  EXPECT_THAT(draws_on(4), ElementsAre(Pair("nothing", 4000)));
  EXPECT_THAT(draws_on(63), ElementsAre(Pair("rat", 4000)));
}

TEST(WeightedTables, AreChecked) {
  expect_faults(
      table_report, "game/a.csv: ",
      {{"actor\nrats\n", R"(row 2, column "actor": unknown actor "rats"; did you mean "rat"?)"},
       {"item,weight\n,1\n", R"(row 2, column "item": this row names no item)"},
       {"actor,wieght\nrat,1\n", R"(row 1, column "wieght": unknown column "wieght"; did you mean "weight"?)"},
       {"actor,minfloor\nrat,1\n", R"(row 1, column "minfloor": unknown column)"},
       {"actor,weight\nrat,-1\n", R"(row 2, column "weight": expected a weight of 0 or more)"},
       {"actor,min_floor\nrat,1.5\n", R"(row 2, column "min_floor": expected a floor)"},
       {"actor,min_floor,max_floor\nrat,2,1\n", R"(row 2, column "max_floor": this is less than)"},
       {"actor,weight\nrat,0.000001\nrat,5000\n", R"(row 3, column "weight": as whole numbers)"}});
}

TEST(WeightedTables, MustBeOfTheWantedSort) {
  const auto pack = rules_of(with_table("actor\nrat\n"));
  const nlohmann::json name = "t";
  Problems problems;
  const Node node(&name, "file", "/loot", problems);
  EXPECT_EQ(read_drawn_table(node, *pack, engine::Sort::actor), &pack->tables.at("t"));
  EXPECT_EQ(read_drawn_table(node, *pack, engine::Sort::item), nullptr);
  EXPECT_EQ(report_of([&] { problems.throw_if_any(); }),
            R"(file: /loot: the table "t" holds actors, and this needs items)");
}

TEST(Tables, TheManualsExampleLoadsAndGivesItsError) {
  const std::string page = kit::read_whole(kit::source_path("docs/packs/tables.md"));
  const auto block_after = [&](const std::string& opening) {
    const std::size_t start = page.find(opening) + opening.size();
    return page.substr(start, page.find("```", start) - start);
  };
  Files files{{"pack.json", block_after("```jsonc\n")}};
  for (const std::string name : {"actors.csv", "monsters.csv", "chart.csv"})
    files[name] = block_after(name + "`:\n\n```csv\n");
  EXPECT_EQ(rules_of(files)->tables.at("chart").find("water", "fire")->text, "2");
  EXPECT_EQ(rules_of(files)->tables.at("chart").find("Water", "FIRE")->text, "2");
  files["actors.csv"].erase(files["actors.csv"].find("bite") + 3, 1);
  EXPECT_THAT(page, HasSubstr(report_of([&] { load_pack(files, "caves"); }) + "\n```"));
}

}  // namespace
}  // namespace fray::content
