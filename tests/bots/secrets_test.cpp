#include <set>

#include <gtest/gtest.h>

#include "playing.hpp"

// In each pair of matches, a bot that looked at what its seat is not shown would choose differently.
namespace fray::bots {
namespace {

using engine::Action;
using engine::Seat;
using kit::Scene;

// With `Kind::pack`, a script that reads all that it can does the choosing.
constexpr const char* spy = R"(return {look = function(self, legal)
  local sum = fray.roll(100)
  for _, one in ipairs(fray.actors()) do
    sum = sum + one.hp + 3 * one.x + 7 * one.y
    for place, item in ipairs(fray.zone(one, "pile")) do sum = sum + place * #item.kind end
  end
  return legal[sum % #legal + 1]
end})";

class BotSecrets : public testing::TestWithParam<Kind> {
 protected:
  // The different choices that it makes in those scenes.
  static std::set<std::string> choices_in(const std::vector<kit::Script>& scripts, auto&& prepare) {
    std::set<std::string> choices;
    for (int number = 0; kit::Script script : scripts) {
      script.lua = spy;
      script.scenario += R"("victory": "last_team", "bot_script": "lua.look")";
      if (script.pack.find("zones") == std::string::npos) script.pack += R"("zones": {"pile": {}})";
      Scene scene(script);
      prepare(scene, number++);
      choices.insert(choice_in(scene, GetParam()));
    }
    return choices;
  }

  static std::set<std::string> choices_in(const std::vector<kit::Script>& scripts) {
    return choices_in(scripts, [](Scene& /*scene*/, int /*number*/) {});
  }
};

TEST_P(BotSecrets, TheDiceKey) {
  std::vector<kit::Script> scripts;
  std::set<std::string> outcomes;
  for (int seed = 0; seed < 12; ++seed) {
    scripts.push_back({.map = {"Aa"},
                       .actors = R"("A": {"skills": ["gamble"]}, "a": {"hp": 20, "attack": 100, "ai": "guard"})",
                       .skills = R"("gamble": {"target": "enemy", "effects": [{"damage": "d30"}]})",
                       .legend = R"("a": {"energy": 500})",
                       .seed = std::to_string(seed)});
    Scene tried(scripts.back());
    tried.cast(0, 'a');
    outcomes.insert(tried.hp('a') == 0 ? "kills" : "fails");
  }
  ASSERT_EQ(outcomes.size(), 2);
  EXPECT_EQ(choices_in(scripts).size(), 1);
}

TEST_P(BotSecrets, UnseenActors) {
  const auto with = [](const std::string& row, const std::string& mode) {
    return kit::Script{.map = {row},
                       .actors = R"("A": {"hp": 30}, "a": {"ai": "chase", "attack": 99, "speed": 400, "sight": 9},
                                    "b": {"ai": "guard", "attack": "d6"})",
                       .scenario = R"("fog": true, "sight": 2, "turns": {"mode": ")" + mode + R"("}, )"};
  };
  for (const std::string mode : {"ordered", "loose", "phases", "simultaneous"}) {
    const auto choices =
        choices_in({with(".....A.b....", mode), with("a....A.b....", mode), with(".....A.b..aa", mode)});
    EXPECT_EQ(choices.size(), 1) << mode;
  }
}

TEST_P(BotSecrets, HiddenZones) {
  const auto with = [](const std::string& seed) {
    return kit::Script{.map = {"Aa"},
                       .actors = R"("A": {"skills": ["draw"], "zones": {"pile": ["dud", "bomb", "dud"], "hand": []}},
                                    "a": {"hp": 50, "attack": 30, "ai": "guard", "zones": {"pile": ["dud", "bomb"]}})",
                       .skills = R"("draw": {"effects": [{"draw": 1, "from": "pile", "into": "hand"}]})",
                       .items = R"("dud": {"effects": [{"damage": 5}]},
                                   "bomb": {"cost": 0, "target": "enemy", "effects": [{"damage": 50}]})",
                       .pack = R"("zones": {"pile": {"shown": "count", "shuffled": true}, "hand": {"usable": true}})",
                       .seed = seed};
  };
  std::vector<kit::Script> scripts;
  std::set<std::string> piles;
  for (int seed = 0; seed < 12; ++seed)
    piles.insert(Scene(scripts.emplace_back(with(std::to_string(seed)))).zone('A', "pile"));
  ASSERT_EQ(piles.size(), 3);
  EXPECT_EQ(choices_in(scripts).size(), 1);
}

TEST_P(BotSecrets, ASealedChoice) {
  const kit::Script script{
      .map = {"AB"},
      .actors = R"("A": {"skills": ["guard", "smash"]}, "B": {"skills": ["guard", "smash"]})",
      .skills = R"("guard": {"priority": 1, "effects": [{"status": "thorns"}]},
                                        "smash": {"target": "enemy", "effects": [{"damage": 100}]})",
      .legend = R"("B": {"team": "red"})",
      .scenario = R"("turns": {"mode": "simultaneous"}, )",
      .pack = R"("statuses": {"thorns": {"turns": 1, "shield": 100, "on_hurt": [{"damage": 50}]}}, )"};
  const auto seal = [](Scene& scene, int number) {
    if (number > 0) scene.act('B', number == 1 ? Action::cast(0) : scene.aimed(Action::cast(1), 'A'));
  };
  EXPECT_EQ(choices_in({script, script, script}, seal).size(), 1);
}

TEST_P(BotSecrets, AHiddenVariableOrARivalsBag) {
  const auto with = [](const std::string& secrets) {
    return kit::Script{.map = {"AB"},
                       .actors = R"("A": {"skills": ["probe"]})",
                       .skills = R"("probe": {"target": "enemy", "effects": [{"damage": "target.weakness"}]})",
                       .items = R"("bomb": {"target": "enemy", "effects": [{"damage": 100}]})",
                       .legend = R"("B": {"team": "red"})",
                       .pack = R"("variables": {"weakness": {"default": 0, "shown": "nobody"}}, )",
                       .seed = secrets};
  };
  const auto change = [](Scene& scene, int number) {
    engine::World world = scene.world();
    engine::Actor& rival = world.get(scene.entity('B').id).actor();
    if (number == 1) set_value(rival.variables, "weakness", 100);
    if (number == 2) rival.items.push_back({&world.pack().items.at("bomb"), 1});
    scene.battle() = engine::Battle(std::move(world));
  };
  EXPECT_EQ(choices_in({with("1"), with("2"), with("3")}, change).size(), 1);
}

TEST(BotMemory, ItReckonsWithACooldownOnlyIfItSawTheCast) {
  const auto choice = [](bool watches) {
    Scene scene({.map = {"AB"},
                 .actors = R"("A": {"hp": 70, "skills": ["duck"]}, "B": {"attack": 0, "skills": ["smash"]})",
                 .skills = R"("duck": {"effects": [{"status": "cover"}]},
                              "smash": {"target": "enemy", "cooldown": 9, "effects": [{"damage": 60}]})",
                 .legend = R"("B": {"team": "red"})",
                 .scenario = R"("victory": "last_team")",
                 .pack = R"("statuses": {"cover": {"turns": 1, "shield": 30}})"});
    Bot bot(Kind::quick, Seat{}, "bot");
    for (const Action& action : {Action::cast(0), scene.aimed(Action::cast(0), 'A')}) {
      scene.act(action);
      if (watches) bot.watch(scene.battle());
    }
    return text_of(bot.choose(scene.battle()).action);
  };
  EXPECT_EQ(choice(true), "attack at 2");
  EXPECT_EQ(choice(false), "cast 0");
}

INSTANTIATE_TEST_SUITE_P(, BotSecrets, testing::Values(Kind::quick, Kind::pack),
                         [](const auto& test) { return std::string(engine::name_of(test.param)); });

TEST(BotsUnderSecretChoice, ARivalCannotWorkOutASealedChoiceWithoutTheSeed) {
  std::set<std::string> choices;
  for (int seed = 0; seed < 4; ++seed) {
    Scene scene = Scene::shipped("duel", "bout");
    std::string both;
    for (const Seat seat : {Seat{0}, Seat{1}})
      both += text_of(Bot(Kind::quick, seat, std::to_string(seed)).choose(scene.battle()).action);
    choices.insert(both);
  }
  EXPECT_GT(choices.size(), 1);
}

}  // namespace
}  // namespace fray::bots
