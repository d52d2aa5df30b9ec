#include <fmt/format.h>

#include "drafts.hpp"
#include "fray/content/setup.hpp"

namespace fray::content {
namespace {

// Spawns of one rat for each of so many teams.
std::string rivals(int teams) {
  std::string spawns;
  for (int team = 0; team < teams; ++team)
    spawns += fmt::format(R"({}{{"actor": "rat", "team": "t{}"}})", team > 0 ? "," : "", team);
  return spawns;
}

Files in_phases(int teams, std::string_view round_ticks = "null") {
  return draft_scenario(fmt::format(R"("turns": {{"mode": "phases"}}, "map": null, "round_ticks": {},
    "spawns": [{{"actor": "hero", "team": "blue", "seat": 0}}, {}])",
                                    round_ticks, rivals(teams - 1)));
}

TEST(TurnModes, AScenarioChoosesItsModeAndItsDirections) {
  const auto pack = rules_of(draft_scenario(R"("turns": {"mode": "simultaneous"}, "directions": "4")"));
  EXPECT_EQ(pack->scenarios.at("s").turns, engine::Turns::simultaneous);
  EXPECT_FALSE(pack->scenarios.at("s").compass.has_diagonals);
  expect_faults([](const std::string& fields) { return report_of(draft_scenario(fields)); },
                "game/pack.json: /scenarios/s/",
                {{R"("turns": {"mode": "phases"}, "tick_rate": 10)", "turns/mode: in real time nobody waits"},
                 {R"("turns": {"mode": "simultaneous"}, "tick_rate": 10)", "turns/mode: in real time nobody waits"},
                 {R"("turns": {"mode": "phases", "contact": 3})", "turns/contact: this counts only with"},
                 {R"("directions": 6)", "directions: expected 4 or 8"},
                 {R"("directions": 4, "map": null, "spawns": [{"actor": "hero", "team": "a", "seat": 0}])",
                  R"(directions: this needs a "map")"}});
}

TEST(TurnModes, ARoundOfPhasesHasATickForEachTeam) {
  EXPECT_EQ(rules_of(in_phases(2))->scenarios.at("s").round_ticks, 10);
  EXPECT_EQ(rules_of(in_phases(12))->scenarios.at("s").round_ticks, 12);
  EXPECT_EQ(rules_of(in_phases(3, "3"))->scenarios.at("s").round_ticks, 3);
  EXPECT_THAT(report_of(in_phases(3, "2")), HasSubstr("/round_ticks: each of the 3 teams needs a tick"));
}

TEST(TurnModes, ThatHoldsWhenASetupAddsTeams) {
  const auto round_with = [](const Files& files) {
    const auto pack = rules_of(files);
    return apply_setup(*pack, pack->scenarios.at("s"), R"({"spawns": [)" + rivals(11) + "]}")->round_ticks;
  };
  EXPECT_EQ(round_with(in_phases(2)), 12);
  EXPECT_EQ(round_with(in_phases(2, "20")), 20);
  EXPECT_THAT(report_of([&] { round_with(in_phases(2, "4")); }), HasSubstr("setup: /spawns: each of the 12 teams"));
}

TEST(TurnModes, NobodyMarchesUnderLooseTurns) {
  const auto loose = [](const std::string& fields) {
    return draft(R"("actors": {"rat": {"movement": "strength + 1"}}, "tables": {"den": "den.csv"},
                    "scenarios": {"s": {"turns": {"mode": "loose"}, )" +
                     fields + "}}",
                 {{"den.csv", "actor,weight\nhero,1\nrat,1\n"}});
  };
  const std::string fault = R"(: "rat" has "movement", and nobody marches under "loose" turns)";
  expect_faults([&](const std::string& fields) { return report_of(loose(fields)); }, "game/pack.json: /scenarios/s/",
                {{R"("classes": ["rat"])", "classes" + fault},
                 {R"("spawns": [{"actor": "rat", "team": "a", "seat": 0, "at": [0, 0]}])", "spawns/0/actor" + fault},
                 {R"("waves": [{"spawns": [{"table": "den", "team": "b", "at": "random"}]}])",
                  "waves/0/spawns/0/table" + fault}});
  const auto pack = rules_of(loose(R"("fog": false)"));
  EXPECT_THAT(
      report_of([&] { apply_setup(*pack, pack->scenarios.at("s"), R"({"spawns": [{"index": 0, "actor": "rat"}]})"); }),
      HasSubstr(fault));
}

TEST(TurnModes, FieldsOfActorsSkillsAndPrompts) {
  const auto pack = rules_of(draft(R"(
    "actors": {"hero": {"movement": 5, "attack": 1, "attack_range": 2, "actions": {"march": false}}},
    "items": {"bow": {"attack": 2, "attack_range": [2, 3]}}, "skills": {"mend": {"priority": -3}},
    "prompts": {"next": {"required": true, "of": "reserve", "effects": [{"deploy": true}],
                         "requires": [{"if": "target.hp > 1"}]}})"));
  const engine::Attack& blow = pack->actors.at("hero").attack;
  const engine::Attack& shot = pack->items.at("bow").attack.value();
  EXPECT_EQ(std::tuple(blow.least_range, blow.range, shot.least_range, shot.range), std::tuple(1, 2, 2, 3));
  EXPECT_EQ(pack->skills.at("mend").priority, -3);
  const engine::Prompt& next = pack->prompts.at("next");
  EXPECT_TRUE(next.is_required && next.is_of_reserve);
  ASSERT_EQ(next.options.size(), 1);
  EXPECT_EQ(next.options[0].conditions.size(), 1);

  expect_faults(
      [](const std::string& fields) { return report_of(draft(fields)); }, "game/pack.json: /",
      {{R"("actors": {"hero": {"movement": 33}})", "actors/hero/movement: expected"},
       {R"("actors": {"hero": {"movement": "1d6"}})", "actors/hero/movement: bad formula"},
       {R"("actors": {"hero": {"attack_range": 2}})", R"(actors/hero/attack_range: this is how far an "attack")"},
       {R"("actors": {"hero": {"attack": 1, "attack_range": [3, 2]}})", "actors/hero/attack_range: the nearest"},
       {R"("actors": {"hero": {"attack": 1, "attack_range": 0}})", "actors/hero/attack_range: expected"},
       {R"("items": {"gem": {"priority": 1}})", "items/gem/priority: this is about using the item"},
       {R"("prompts": {"p": {"shop": true, "required": true, "options": [{}]}})", "prompts/p/required: a shop"},
       {R"("prompts": {"p": {"of": "party", "effects": []}})", R"(prompts/p/of: expected "reserve")"},
       {R"("prompts": {"p": {"of": "reserve"}})", R"(prompts/p: missing field "effects")"},
       {R"("prompts": {"p": {"of": "reserve", "effects": [], "options": [{}]}})", R"(prompts/p/options: with "of")"}});
}

}  // namespace
}  // namespace fray::content
