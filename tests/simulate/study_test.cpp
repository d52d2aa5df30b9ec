#include <csignal>
#include <thread>

#include <gmock/gmock.h>

#include "fray/kit/simulated.hpp"
#include "fray/simulate/reports.hpp"
#include "fray/simulate/simulate.hpp"
#include "fray/simulate/wording.hpp"
#include "game.hpp"

namespace fray::simulate {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// Blue strikes first, and wins more often than not.
json close_game() {
  return game(R"("actors": {"giant": {"hp": 20, "attack": "d8"}, "dwarf": {"hp": 20, "attack": "d8"}},
                 "scenarios": {"bout": {"classes": null}})");
}

json report_of(const json& pack, std::vector<std::string> flags) {
  flags.emplace_back("--json");
  const kit::Finished done = run_on(pack, flags);
  EXPECT_EQ(std::pair(done.status, done.err), std::pair(0, std::string()));
  return json::parse(done.out);
}

TEST(Lab, SetPlaysAsAnEditedPackDoesAndItsRecordingsVerify) {
  const kit::TempFolder folder;
  json edited = close_game();
  edited["actors"]["dwarf"]["hp"] = 31;
  json report = report_of(close_game(), {"--matches", "20", "--set", "/actors/dwarf/hp=31", "--record", folder.path()});
  EXPECT_EQ(report.at("set"), json({{"/actors/dwarf/hp", 31}}));
  report.erase("set");
  EXPECT_EQ(report, report_of(edited, {"--matches", "20"}));
  EXPECT_THAT(kit::read_whole(folder / "bout-01.fray"), HasSubstr(R"(\"hp\":31)"));
  EXPECT_THAT(kit::run_fray({"replay", "verify", folder.path()}).out, HasSubstr("20 of 20 passed"));
}

TEST(Lab, ASweepIsARunForEachValueComparedWithTheFirst) {
  const json runs = report_of(close_game(), {"--matches", "60", "--sweep", "/actors/dwarf/hp=16..24:4"}).at("runs");
  ASSERT_EQ(runs.size(), 3);
  EXPECT_FALSE(runs[0].contains("difference"));
  json last = runs[2];
  const json red = last.at("difference").at("teams").at(1);
  EXPECT_EQ(red.at("gained"), last["teams"][1]["wins"].get<int>() - runs[0]["teams"][1]["wins"].get<int>());
  // With the same dice, more HP never loses a match.
  EXPECT_EQ(red.at("lost"), 0);
  last.erase("difference");
  EXPECT_EQ(last, report_of(close_game(), {"--matches", "60", "--set", "/actors/dwarf/hp=24"}));
}

TEST(Lab, PairedSeedsShowAChangeThatTwoIntervalsHide) {
  const kit::TempFolder other;
  other.write("pack.json", close_game().dump());
  const json before = report_of(close_game(), {"--matches", "200"});
  const json after =
      report_of(close_game(), {"--matches", "200", "--set", "/actors/dwarf/hp=21", "--against", other.path()});
  EXPECT_LT(after["teams"][1].at("low"), before["teams"][1].at("high"));
  EXPECT_GT(after["difference"]["teams"][1].at("low"), 0);
  EXPECT_EQ(after["difference"]["teams"][1].at("from"), before["teams"][1].at("rate"));
}

TEST(Lab, EveryFormOfASweepIsTheSameAtAnyThreadCount) {
  const kit::TempFolder folder;
  const auto run = [&](const std::string& threads, const std::string& form) {
    const std::string page = folder / "page.html";
    const std::string out = run_on(game(), {"--matches", "12", "--sweep", "/actors/dwarf/attack=d4,d40", "--threads",
                                            threads, "--html", page, form})
                                .out;
    return out + kit::read_whole(page);
  };
  for (const char* form : {"--json", "--csv", "--seed=1"}) EXPECT_EQ(run("1", form), run("5", form));
  EXPECT_THAT(run("1", "--csv"),
              AllOf(HasSubstr("measure,value,swept\r\n"), HasSubstr("\r\nbot,basic,1,matches,12,d40\r\n"),
                    HasSubstr("\r\nteam_difference,red,,pairs,12,d40\r\n"), HasSubstr("<svg viewBox")));
}

TEST(Lab, ASetupMayAddASeatAndIsRecorded) {
  const kit::TempFolder folder;
  const std::string setup = folder.write(
      "setup.json",
      "\xEF\xBB\xBF// A third.\r\n{\"spawns\": [{\"actor\": \"giant\", \"team\": \"green\", \"seat\": 2},]}");
  const json report = report_of(close_game(), {"--matches", "3", "--setup", setup, "--record", folder / "out"});
  EXPECT_EQ(std::pair(report.at("bots").size(), report.at("teams").at(1).at("name")), std::pair(3UL, json("green")));
  EXPECT_THAT(kit::run_fray({"replay", "verify", folder / "out"}).out, HasSubstr("3 of 3 passed"));
}

TEST(Lab, SaysWhenAWeakerBotGivesAnotherResult) {
  // A false hint leads the basic bot to waste every turn.
  const json pack = game(R"("skills": {"pose": {"effects": [{"drain": 1, "worth": 1000}]}},
    "actors": {"giant": {"skills": ["pose"]}}, "scenarios": {"bout": {"classes": null}})");
  const json report = report_of(pack, {"--matches", "8", "--bots", "quick,basic", "--bot-check", "6"});
  EXPECT_EQ(report.at("bots"), json({"quick", "basic"}));
  EXPECT_EQ(report.at("bot_check").at("verdict"),
            "The result depends on the bots' strength. With basic bots in the first 6 matches, team blue goes from "
            "100.0% to 0.0%.");
}

TEST(Lab, ClaimsNoIndependenceOfTheBotsFromFewMatches) {
  const auto verdict = [](const Pairs& pairs) {
    const simulate::Run run{.plan = plan_of(game(), 1),
                            .bot_check = {pairs.played, {{{Subject::team, "blue"}, pairs}}}};
    return verdict_on_bots({}, run);
  };
  EXPECT_THAT(verdict({1000, 400, 60, 40}), HasSubstr("depends little"));
  EXPECT_THAT(verdict({21, 5, 2, 4}), HasSubstr("too few to rule out"));
}

TEST(Lab, CtrlCReportsOnTheFirstMatches) {
  const kit::TempFolder folder;
  folder.write("pack.json", game().dump());
  kit::Process process({kit::program_path("fray"), "simulate", "bout", "--pack", folder.path(), "--bots", "basic",
                        "--matches", "1000000", "--json", "--record", folder / "out"});
  for (int tries = 0; tries < 3000 && !std::filesystem::exists(folder / "out/bout-0000002.fray"); ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  const kit::Finished done = process.stop(SIGINT);
  EXPECT_EQ(done.status, 130);
  const json report = json::parse(done.out);
  EXPECT_EQ(report, report_of(game(), {"--matches", report.at("matches").dump()}));
}

TEST(Page, MapsADeathThatLeavesNoCorpseWithinItsFloor) {
  Plan plan =
      plan_of(game(R"("actors": {"dwarf": {"corpse": false, "speed": 0}}, "scenarios": {"bout": {"classes": null,
    "map": ["#....", "~...."], "spawns": [{"actor": "giant", "team": "blue", "seat": 0, "at": [1, 0]},
                                          {"actor": "dwarf", "team": "red", "at": [4, 1]}]}})"),
              3);
  plan.maps_deaths = true;
  const Summary summary = kit::play_all(plan, 2);
  EXPECT_EQ(summary.deaths_by_team, (decltype(summary.deaths_by_team){{"red", {{{0, 4, 1}, 3}}}}));
  EXPECT_EQ(summary.floors, (std::vector<FloorPicture>{{"#....", "~...."}}));
  EXPECT_THAT(as_html({.runs = {{.plan = plan, .summary = summary}}}), HasSubstr("<title>3 at 4, 1</title>"));
}

TEST(Page, KeepsAPacksTextAsText) {
  const std::string name = R"("'><img src=x onerror=f()>&lt;)";
  const json pack = {{"format", 1},
                     {"name", name},
                     {"skills", {{name, {{"target", "enemy"}, {"effects", {{{"damage", 9}}}}}}}},
                     {"actors", {{name, {{"hp", 9}, {"skills", {name}}}}, {"b", {{"hp", 9}, {"attack", 1}}}}},
                     {"scenarios",
                      {{name,
                        {{"map", {".."}},
                         {"classes", json::array({name, "b"})},
                         {"spawns",
                          {{{"actor", name}, {"team", name}, {"seat", 0}, {"at", {0, 0}}},
                           {{"actor", "b"}, {"team", "b"}, {"seat", 1}, {"at", {1, 0}}}}}}}}}};
  const kit::TempFolder folder;
  const kit::Finished done = run_on(pack,
                                    {"--matches", "12", "--seed", name, "--html", folder / "page.html", "--set",
                                     "/actors/b/title=" + name, "--sweep", "/actors/b/description=<img>,x"},
                                    name);
  ASSERT_EQ(done.status, 0) << done.err;
  EXPECT_THAT(kit::read_whole(folder / "page.html"),
              AllOf(HasSubstr("Matchups"), HasSubstr("Where actors die"), HasSubstr("Damage by source"),
                    HasSubstr("&#34;&#39;&#62;&#60;img src=x onerror=f()&#62;&#38;lt;"), Not(HasSubstr("<img")),
                    Not(HasSubstr("\"'")), Not(HasSubstr("<script")), Not(HasSubstr("://"))));
}

}  // namespace
}  // namespace fray::simulate
