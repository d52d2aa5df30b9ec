#include <string>

#include <gmock/gmock.h>

#include "fray/kit/scene.hpp"
#include "fray/view/previews.hpp"
#include "wire.hpp"

namespace fray::view {
namespace {

using engine::Action;
using engine::ActionKind;
using engine::Seat;
using kit::Scene;
using testing::HasSubstr;
using testing::Not;

std::string previews_for(Scene& scene, Seat seat, const Action& action) {
  const engine::PreviewAnswer answer = scene.battle().preview({seat, action, /*queue=*/true}, engine::Aims::every);
  std::string text(answer.refusal ? answer.refusal->reason : "");
  for (const engine::Preview& preview : answer.previews) {
    std::string one;
    JsonWriter out(one);
    write_preview(out, scene.world(), seat, preview);
    text += one;
  }
  return text;
}

// Everything that A and a spectator are sent while B draws, shuffles, plans and switches, and A probes.
std::string all_that_others_get(const std::string& secrets, const std::string& seed = "one",
                                const std::string& bench = "") {
  Scene scene(
      {.map = {"ABC"},
       .actors = R"("A": {"skills": ["probe", "peek"], "zones": {"draw": ["red"], "hand": []}}, "C": {)" + bench + R"(},
                            "B": {"skills": ["fidget"], "resources": {"mana": 1}, "zones": {"draw": [], "hand": [], "traps": [], "vault": []}})",
       .skills =
           R"x("probe": {"target": "enemy", "effects": [{"damage": "target.plan + target.mana + target.count(hand, hot) + target.count(vault) + match.fate"}]},
                            "peek": {"effects": [{"draw": 1, "from": "draw", "into": "hand"}, {"drain": "count(hand, hot)"}]},
                            "fidget": {"cost": 0, "effects": [{"shuffle": "draw"}, {"draw": 1, "from": "draw", "into": "hand"}, {"add": "plan", "value": "plan"},
                                       {"move": 1, "from": "vault", "into": "vault"}, {"add": "match.fate", "value": "plan", "if": "plan > 2"}]})x",
       .items =
           R"("red": {"tags": ["hot"], "effects": []}, "blue": {"effects": []}, "spikes": {"stats": {"armor": 5}, "triggers": [{"when": "hurt", "effects": [{"damage": 5}]}]})",
       .legend = R"("B": {"team": "red", )" + secrets + R"(}, "C": {"team": "red", "seat": 1, "reserve": true})",
       .pack =
           R"("stats": {"armor": 0}, "resources": {"mana": {}}, "variables": {"plan": 0, "fate": {"shown": "nobody"}},
                          "damage_types": {"cut": {"armor": "armor"}}, "default_damage_type": "cut",
                          "zones": {"draw": {"shown": "count"}, "hand": {"usable": true}, "traps": {"in_force": true}, "vault": {"shown": "nobody"}})",
       .seed = seed});
  std::string sent;
  const auto listen = [&] {
    for (const Viewer viewer : {player(scene.world(), Seat{0}), Viewer{}})
      sent += events_text(scene.battle(), viewer) + state_text(scene.battle(), viewer);
    for (const Action& action : {Action::cast(0), Action::cast(1), Action{.kind = ActionKind::attack}})
      sent += previews_for(scene, Seat{0}, action);
  };
  for (int round = 0; round < 2; ++round) {
    listen();
    sent += Scene(scene).answer_to(Action::attack(scene.entity('C').id));
    scene.wait();
    listen();
    scene.cast(0);
    listen();
    scene.wait();
  }
  return sent;
}

TEST(HiddenZones, MatchesThatDifferOnlyInSecretsSendOthersTheSameBytes) {
  const std::string plain = R"("zones": {"draw": {"blue": 3}, "hand": ["blue"], "traps": ["blue"]})";
  const std::string sent = all_that_others_get(plain);
  EXPECT_THAT(sent, HasSubstr(R"("event":"item_moved")"));
  EXPECT_THAT(sent, HasSubstr(R"("uncertain":true)"));
  EXPECT_EQ(
      sent,
      all_that_others_get(
          R"("zones": {"draw": ["red", "blue", "red"], "hand": ["red"], "traps": ["spikes"], "vault": ["red", "red"]},
                                         "variables": {"plan": 7}, "resources": {"mana": 9})",
          "two", R"("hp": 7, "glyph": "Z")"));
  EXPECT_NE(sent, all_that_others_get(R"("zones": {"draw": {"blue": 4}, "hand": ["blue"], "traps": ["blue"]})"));
}

TEST(HiddenZones, AnOwnerLearnsNothingOfItsOwnPileByAskingOrTrying) {
  const auto sent_with = [](const std::string& pile) {
    Scene scene(
        {.map = {"A"},
         .actors = R"("A": {"skills": ["peek"], "zones": {"hand": [], "draw": )" + pile + "}}",
         .skills =
             R"x("peek": {"effects": [{"draw": 1, "from": "draw", "into": "hand"}, {"drain": "9 * count(hand, hot)"}]})x",
         .items = R"("red": {"tags": ["hot"], "effects": []}, "blue": {"effects": []})",
         .pack = R"("zones": {"draw": {"shown": "count"}, "hand": {"usable": true}})"});
    std::string sent =
        state_text(scene.battle(), player(scene.world(), Seat{})) + previews_for(scene, Seat{}, Action::cast(0));
    for (const ActionKind kind : {ActionKind::use, ActionKind::drop, ActionKind::put})
      sent += scene.answer_to({.kind = kind, .item = "red", .zone = "draw", .index = 0, .into = "bag"});
    return sent;
  };
  EXPECT_EQ(sent_with(R"(["red", "blue"])"), sent_with(R"(["blue", "blue"])"));
}

TEST(HiddenZones, AFactorNamesAHiddenItemOnlyToItsOwner) {
  Scene scene({.map = {"AB"},
               .actors = R"("B": {"zones": {"worn": ["charm"]}})",
               .items = R"("charm": {"modifiers": [{"when": "taking", "add": -4}]})",
               .legend = R"("B": {"team": "red"})",
               .pack = R"("zones": {"worn": {"in_force": true}})"});
  scene.move(engine::Direction::e);
  EXPECT_THAT(events_text(scene.battle(), player(scene.world(), Seat{0})), Not(HasSubstr("charm")));
  EXPECT_THAT(events_text(scene.battle(), player(scene.world(), Seat{1})),
              HasSubstr(R"("modifiers":[{"name":"charm","does":"add","amount":6}])"));
}

TEST(HiddenZones, APreviewTellsNothingOfTheUnseen) {
  const auto sent_with = [](const std::string& map) {
    Scene scene(
        {.map = {map},
         .actors =
             R"("A": {"skills": ["beam", "gun"]}, "b": {"triggers": [{"when": "hurt", "effects": [{"damage": 5}]}]})",
         .skills = R"("beam": {"target": "direction", "area": {"line": 9}, "effects": [{"damage": "d4"}, {"push": 3}]},
                              "gun": {"target": "direction", "effects": [{"fire": "shot"}]})",
         .scenario = R"("fog": true, "sight": 2)",
         .pack = R"("objects": {"shot": {"pierce": 3, "on_hit": [{"damage": 1}]}})"});
    return previews_for(scene, Seat{}, Action::cast(0)) + previews_for(scene, Seat{}, Action::cast(1));
  };
  EXPECT_EQ(sent_with("A.a......b"), sent_with("A.ab.#...."));
}

}  // namespace
}  // namespace fray::view
