#include "fray/simulate/simulate.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "fray/kit/paths.hpp"
#include "fray/kit/process.hpp"
#include "fray/kit/simulated.hpp"
#include "fray/simulate/reports.hpp"
#include "fray/simulate/statistics.hpp"
#include "game.hpp"

namespace fray::simulate {
namespace {

using nlohmann::json;
using testing::HasSubstr;

TEST(Statistics, RatesHaveWilsonIntervals) {
  for (const auto& [score, low, high] :
       {std::tuple(Score{81, 263}, 0.2553, 0.3662), {Score{15, 148}, 0.0624, 0.1605}, {Score{0, 20}, 0.0, 0.1611}}) {
    EXPECT_NEAR(rate_of(score).low, low, 0.0001);
    EXPECT_NEAR(rate_of(score).high, high, 0.0001);
  }
}

// The bounds were found by maximising the likelihood numerically, without the formula that the code uses.
TEST(Statistics, PairedChangesHaveTangoIntervals) {
  for (const auto& [pairs, low, high] : {std::tuple(Pairs{21, 1, 1, 7}, -0.5172, -0.0260),
                                         {Pairs{1000, 480, 30, 10}, 0.0080, 0.0336},
                                         {Pairs{50, 25, 0, 0}, -0.0713, 0.0713},
                                         {Pairs{10, 0, 10, 0}, 0.4449, 1.0},
                                         {Pairs{200, 40, 60, 55}, -0.0801, 0.1295}}) {
    EXPECT_DOUBLE_EQ(change_of(pairs).value * static_cast<double>(pairs.played),
                     static_cast<double>(pairs.gained - pairs.lost));
    EXPECT_NEAR(change_of(pairs).low, low, 0.0001);
    EXPECT_NEAR(change_of(pairs).high, high, 0.0001);
  }
}

TEST(Statistics, ASpreadPutsEveryMatchInOneBin) {
  const Spread spread = spread_of({{10, 5}, {11, 3}, {20, 1}, {33, 1}});
  EXPECT_EQ(std::tuple(spread.min, spread.median, spread.p90, spread.max), std::tuple(10, 10, 20, 33));
  EXPECT_DOUBLE_EQ(spread.mean, 13.6);
  std::vector<std::int64_t> matches;
  std::ranges::transform(spread.histogram, std::back_inserter(matches), &Bin::matches);
  EXPECT_THAT(matches, testing::ElementsAre(8, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1));
}

TEST(Simulate, ScoresTeamsAndLeavesMirrorMatchesOutOfTheClasses) {
  const Summary summary = kit::play_all(plan_of(game(), 40), 1);
  EXPECT_EQ(summary.teams.at("blue").wins + summary.teams.at("red").wins, 40);
  const Score giant = summary.classes.at("giant");
  EXPECT_THAT(giant.played, testing::AllOf(testing::Gt(10), testing::Lt(30)));
  EXPECT_EQ(std::tuple(giant.wins, summary.classes.at("dwarf").wins, summary.matchups.at({"giant", "dwarf"}).wins),
            std::tuple(giant.played, 0, giant.played));
}

TEST(Simulate, CountsTheHpThatReallyChanged) {
  Plan plan = plan_of(game(), 5);
  plan.classes = {"giant", "dwarf"};
  const Summary summary = kit::play_all(plan, 1);
  const Output blows = summary.outputs.at({"giant", "attack", ""});
  EXPECT_EQ(std::pair(blows.uses, blows.damage), (std::pair<std::int64_t, std::int64_t>(10, 100)));
  EXPECT_EQ(summary.lengths.at("turns"), (Counts{{3, 5}}));
}

TEST(Simulate, PlaysPhasesAndSealedChoicesAndCreditsTerrainToNobody) {
  const auto pack = content::load_pack(kit::source_path("tests/replay/sides"));
  for (const char* scenario : {"field", "duel"})
    EXPECT_EQ(kit::play_all({.pack = pack, .scenario = scenario, .matches = 4, .bots = {bots::Kind::basic}}, 1)
                  .endings.at("last_team"),
              4)
        << scenario;
  const Summary wilds =
      kit::play_all({.pack = pack, .scenario = "wilds", .matches = 8, .bots = {bots::Kind::basic}}, 1);
  EXPECT_GT(wilds.outputs.at({"", "terrain", "embers"}).damage, 0);
}

TEST(Simulate, CountsAHealAsItStoodWhenItsLedgerWasSettled) {
  // The bot heals 20 and then focuses, which lifts that heal to 30 with no event of its own.
  const Summary summary = kit::play_all(plan_of(game(R"("stats": {"power": 20},
    "statuses": {"focused": {"turns": 0, "stats": {"power": 10}}},
    "skills": {"mend": {"cancellable": true, "effects": [{"heal": "power"}]}, "focus": {"cancellable": true, "effects": [{"status": "focused"}]}},
    "actors": {"giant": {"hp": 100, "attack": 20, "skills": ["mend", "focus"]}},
    "scenarios": {"bout": {"classes": null, "spawns": [{"actor": "giant", "team": "blue", "seat": 0, "hp": 10}, {"actor": "dwarf", "team": "red"}]}})"),
                                                1),
                                        1);
  EXPECT_EQ(summary.outputs.at({"giant", "skill", "mend"}).healing, 30);
}

TEST(Simulate, CreditsTriggersToTheirOwnersAndAScenariosToNobody) {
  const Summary summary = kit::play_all(plan_of(game(R"("zones": {"worn": {"in_force": true}},
    "items": {"spikes": {"triggers": [{"when": "hurt", "effects": [{"damage": 1}]}]}},
    "objects": {"bomb": {"triggers": [{"when": "appear", "effects": [{"damage": 4, "to": "enemies"}]}]}},
    "actors": {"giant": {"zones": {"worn": ["spikes"]},
                         "triggers": [{"when": "match_start", "effects": [{"damage": 2, "to": "enemies"}, {"place": "bomb"}]}]},
               "dwarf": {"hp": 90, "attack": 1}},
    "scenarios": {"bout": {"classes": null, "map": ["..."],
      "spawns": [{"actor": "giant", "team": "blue", "seat": 0, "at": [0, 0]}, {"actor": "dwarf", "team": "red", "seat": 1, "at": [1, 0]}],
      "triggers": [{"when": "match_start", "effects": [{"damage": 3, "to": "all"}]}]}})"),
                                                1),
                                        1);
  EXPECT_EQ(summary.outputs.at({"giant", "equipment", "spikes"}).damage,
            summary.outputs.at({"dwarf", "attack", ""}).uses);
  EXPECT_EQ(summary.outputs.at({"giant", "trigger", ""}).damage, 2 + 4);
  EXPECT_EQ(summary.outputs.at({"", "trigger", ""}).damage, 3 + 3);
}

TEST(Simulate, BotsResignWhereAMatchWaitsForAContinue) {
  const Summary summary = kit::play_all(
      plan_of(game(R"("actors": {"giant": {"ai": "guard"}}, "scenarios": {"bout": {"classes": null, "continues": true,
    "spawns": [{"actor": "dwarf", "team": "blue", "seat": 0}, {"actor": "giant", "team": "red"}]}})"),
              2),
      1);
  EXPECT_EQ(std::pair(summary.teams.at("red").wins, summary.endings.at("resigned")),
            (std::pair<std::int64_t, std::int64_t>(2, 2)));
}

TEST(Simulate, PlaysInRealTimeAndWithSeatsLeftEmpty) {
  Plan plan =
      plan_of(game(R"("scenarios": {"bout": {"tick_rate": 20, "victory": "survive", "survive_ticks": 50}})"), 3);
  plan.seats = 1;
  const Summary summary = kit::play_all(plan, 1);
  EXPECT_EQ(std::pair(summary.teams.at("blue").wins, summary.lengths.at("ticks")),
            std::pair(std::int64_t{3}, Counts{{50, 3}}));
}

TEST(Simulate, NamesStayTextInSpreadsheetsAndTerminals) {
  Summary summary{.matches = 1};
  for (const char* team : {"=1+1", " @sum", "a,\"b\"", "\x1b[2J", "青"}) summary.teams[team] = {1, 1};
  const Study study{.runs = {{.plan = plan_of(game(), 1), .summary = summary}}};
  EXPECT_THAT(as_csv(study), testing::AllOf(HasSubstr("\r\nteam,\"'=1+1\",,wins,1\r\n"), HasSubstr("team,\"' @sum\","),
                                            HasSubstr(R"(team,"a,""b""",)"), testing::Not(HasSubstr("\x1b"))));
  EXPECT_THAT(as_table(study), testing::AllOf(HasSubstr("\n青  "), testing::Not(HasSubstr("\x1b"))));
  EXPECT_EQ(json::parse(as_json(study)).at("teams").at(0).at("name"), "\x1b[2J");
}

TEST(SimulateCommand, WritesTheSameBytesAtAnyThreadCountAndOthersForAnotherSeed) {
  const kit::TempFolder folder;
  const auto run = [&](const std::string& seed, const std::string& threads) {
    const std::string recordings = folder / (seed + threads);
    const kit::Finished done =
        run_on(game(), {"--matches", "30", "--seed", seed, "--threads", threads, "--json", "--record", recordings});
    EXPECT_EQ(std::pair(done.status, done.err), std::pair(0, std::string()));
    return std::pair(done.out, kit::read_whole(recordings + "/bout-07.fray"));
  };
  const auto alone = run("a", "1");
  EXPECT_EQ(run("a", "4"), alone);
  EXPECT_NE(run("b", "1").second, alone.second);
  EXPECT_EQ(json::parse(alone.first).at("matches"), 30);
  EXPECT_THAT(kit::run_fray({"replay", "verify", folder / "a4"}).out, HasSubstr("30 of 30 passed"));
}

TEST(SimulateCommand, MaxTurnsEndsAMatchThatWouldGoOnForEver) {
  const kit::TempFolder folder;
  const json peace = game(R"("scenarios": {"bout": {"victory": "none"}})");
  const json report = json::parse(
      run_on(peace, {"--matches", "2", "--max-turns", "25", "--json", "--record", folder.path()}, "game/bout").out);
  EXPECT_EQ(report.at("endings"), json({{"max_turns", 2}}));
  EXPECT_EQ(std::pair(report.at("undecided"), report.at("length").at("steps").at("max")), std::pair(json(2), json(25)));
  EXPECT_THAT(kit::run_fray({"replay", "verify", folder.path()}).out, HasSubstr("2 of 2 passed"));
}

TEST(SimulateCommand, PrintsATableOrCsv) {
  EXPECT_THAT(run_on(game(), {"--matches", "4", "--classes", "giant,dwarf"}).out,
              HasSubstr("Team  Wins  Of    Rate  95% interval\n"
                        "blue     4   4  100.0%   51.0-100.0%  ████████████████\n"
                        "red      0   4    0.0%     0.0-49.0%\n"));
  EXPECT_THAT(run_on(game(), {"--matches", "4", "--classes", "giant,dwarf", "--csv"}).out,
              testing::AllOf(testing::StartsWith("section,name,detail,measure,value\r\n"),
                             HasSubstr("\r\nattack,,giant,damage,80\r\n")));
}

TEST(SimulateCommand, SaysWhatIsWrongWithItsFlags) {
  const kit::TempFolder folder;
  const std::vector<std::pair<kit::Finished, std::string>> faults = {
      {run_on(game(), {}, "boot"), R"(unknown scenario "boot"; did you mean "bout"?)"},
      {run_on(game(), {"--classes", "gaint"}), R"(unknown class "gaint")"},
      {run_on(game(), {"--classes", "giant,giant,giant"}), "more classes are named (3) than seats are taken (2)"},
      {run_on(game(), {"--seats", "3"}), "starts with 1 to 2 seats taken, not 3"},
      {run_on(game(), {"--matches", "0"}), "--matches"},
      {run_on(game(), {"--seed", "\xff"}), "the seed is not UTF-8"},
      {run_on(game(), {"--bots", "serch"}), R"(unknown bot "serch"; did you mean "search"?)"},
      {run_on(game(), {"--bots", "basic,basic,basic"}), "3 bots are named"},
      {run_on(game(), {"--set", "/actors/giant/hpp=3"}), R"(unknown field "hpp"; did you mean "hp"?)"},
      {run_on(game(), {"--set", "/actors/giant/hp"}), R"(--set "/actors/giant/hp": expected a pointer)"},
      {run_on(game(), {"--sweep", "/actors/giant/hp=0..4"}), "with /actors/giant/hp=0, the pack is not valid"},
      {run_on(game(), {"--setup", R"({"spawns": [{"index": 5}]})"}), "setup: /spawns/0/index"},
      {run_on(game(), {"--setup", folder / "none.json"}), "none.json"},
      {run_on(game(), {"--html", folder / "no/page.html"}), "its folder does not exist"},
      {run_on(game(), {"--json", "--csv"}), "excludes"},
      {run_on(game(), {"--record", folder.write("file", "")}), folder / "file"}};
  for (const auto& [done, message] : faults) {
    EXPECT_EQ(std::pair(done.status, done.out), std::pair(2, std::string())) << message;
    EXPECT_THAT(done.err, HasSubstr(message));
  }
  EXPECT_EQ(run_on(game(R"("format": 0)"), {}).status, 1);
}

}  // namespace
}  // namespace fray::simulate
