#include <gtest/gtest.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

void let_bots_play(Scene& scene, int commands) {
  for (; commands > 0 && !scene.world().outcome; --commands)
    scene.apply(scene.battle().bot_command(scene.world().open_turns.at(0).seat).value());
}

Scene beside_a_slammer(int damage) {
  return Scene({.map = {"...Aa"},
                .actors = R"("a": {"ai": "guard", "attack": 0, "skills": ["slam"]})",
                .skills = R"("slam": {"area": {"radius": 1}, "windup": 10, "cooldown": 9, "effects": [{"damage": )" +
                          std::to_string(damage) + "}]}"});
}

TEST(Bots, StepOutOfAWindUpThatOutweighsTheirBlow) {
  Scene heavy = beside_a_slammer(30);
  let_bots_play(heavy, 1);
  EXPECT_EQ(std::tuple(heavy.drawn(), heavy.hp('A')), std::tuple("..A.a", 100));
  Scene light = beside_a_slammer(5);
  let_bots_play(light, 1);
  EXPECT_EQ(std::tuple(light.hp('A'), light.hp('a')), std::tuple(95, 90));
}

TEST(Bots, LineUpAFixedGunAndDodgeShotsInRealTime) {
  Scene scene(
      {.map = {"....a....", ".........", ".........", ".........", ".........", ".........", "A........"},
       .actors = R"("A": {"speed": 500, "keep_range": 6, "skills": ["gun"]}, "a": {"ai": "guard", "skills": ["spit"]})",
       .skills = R"("gun": {"cost": 0, "effects": [{"fire": "bolt", "direction": "n"}]},
                            "spit": {"target": "enemy", "range": 9, "cooldown": 1, "effects": [{"fire": "blob"}]})",
       .scenario = R"("tick_rate": 20, "victory": "last_team")",
       .pack =
           R"("objects": {"bolt": {"on_hit": [{"damage": 2}]}, "blob": {"speed": 0.3, "on_hit": [{"damage": 10}]}})"});
  while (scene.tick() < 600 && !scene.world().outcome) {
    if (const auto command = scene.battle().bot_command(Seat{})) scene.apply(*command);
    scene.apply(Advance{1});
  }
  EXPECT_EQ(std::tuple(scene.outcome(), scene.hp('A')), std::tuple("last_team blue", 100));
}

TEST(Bots, MakeWayForAPlayerInACorridor) {
  Scene scene({.map = {"#####...", "ABC.....", "#####..."}});
  scene.apply(Control{Seat{1}, true});
  scene.apply(Control{Seat{2}, true});
  for (int turn = 0; turn < 20 && scene.entity('A').at.x < 5; ++turn) {
    if (scene.attempt(Action::move(Direction::e))) scene.wait();
    let_bots_play(scene, 2);
  }
  EXPECT_EQ(scene.entity('A').at, (Cell{5, 1})) << scene.drawn();
}

TEST(Bots, WalkRoundATrapToAShopAndBuyWhatTheyCanAfford) {
  Scene scene({.map = {".....", "A....", "....."},
               .actors = R"("A": {"resources": {"gold": 25}})",
               .items = R"("potion": {"effects": [{"heal": 50}]})",
               .scenario = R"("victory": "goal", "map": ["............*", ".............", "............."], "spawns": [
                 {"actor": "A", "team": "blue", "seat": 0, "at": [0, 1]}, {"object": "stall", "at": [0, 2]},
                 {"object": "pit", "at": [7, 0]}])",
               .pack = R"("resources": {"gold": {}},
                 "objects": {"stall": {"pierce": true, "on_hit": [{"choose": "wares"}]}, "pit": {"pierce": true, "on_hit": [{"damage": 9}]}},
                 "prompts": {"wares": {"shop": true, "options": [{"title": "Potion", "price": {"gold": 10}, "effects": [{"grant": "potion"}]}]}})"});
  let_bots_play(scene, 40);
  EXPECT_EQ(std::tuple(scene.outcome(), scene.hp('A'), scene.amount('A', "potion"), scene.amount('A', "gold")),
            std::tuple("goal blue", 100, 2, 5));
}

TEST(Bots, CrossATrapRatherThanLoseSightOfItOnALongWayRound) {
  Scene scene({.map = {"A"},
               .scenario = R"("fog": true, "sight": 2, "victory": "goal",
                 "map": ["........#", ".######.#", ".........", "########*"],
                 "spawns": [{"actor": "A", "team": "blue", "seat": 0, "at": [0, 0]},
                            {"object": "pit", "at": [5, 0]}, {"object": "pit", "at": [5, 2]}])",
               .pack = R"("objects": {"pit": {"pierce": true, "on_hit": [{"damage": 9}]}})"});
  let_bots_play(scene, 40);
  EXPECT_EQ(std::tuple(scene.outcome(), scene.hp('A')), std::tuple("goal blue", 91));
}

TEST(Bots, KeepAFreeBoonUntilTheyCanStrike) {
  Scene scene({.map = {"A..a"},
               .actors = R"("A": {"skills": ["rage"], "attack": "10 + power"})",
               .skills = R"("rage": {"cancellable": true, "effects": [{"drain": 4}, {"status": "raging"}]})",
               .pack = R"("stats": {"power": 0}, "statuses": {"raging": {"turns": 0, "stats": {"power": 5}}})"});
  let_bots_play(scene, 2);
  EXPECT_EQ(std::tuple(scene.drawn(), scene.hp('A')), std::tuple("..Aa", 100));
  let_bots_play(scene, 2);
  EXPECT_EQ(std::tuple(scene.hp('A'), scene.hp('a')), std::tuple(96, 85));
}

TEST(Bots, ThatKeepTheirRangeTeleportOutOfReach) {
  Scene scene({.map = {"aA......"},
               .actors = R"("A": {"skills": ["blink"], "attack": 1, "keep_range": 4})",
               .skills = R"("blink": {"target": "cell", "range": 4, "effects": [{"teleport": true}]})"});
  let_bots_play(scene, 1);
  EXPECT_EQ(scene.drawn(), "a....A..");
}

}  // namespace
}  // namespace fray::engine
