#include <string>

#include <gmock/gmock.h>

#include "fray/engine/space/fog.hpp"
#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

Scene ground(std::vector<std::string> map, const std::string& actors = "", const std::string& scenario = "") {
  return Scene({.map = std::move(map),
                .actors = actors,
                .skills = R"("zap": {"target": "enemy", "range": 3, "effects": [{"damage": 1}]},
                             "blast": {"area": {"radius": 2}, "effects": [{"damage": "distance"}, {"push": 1}]},
                             "build": {"cancellable": true, "target": "cell", "range": 3, "effects": [{"terrain": "glass", "within": 1}]},
                             "burn": {"target": "cell", "range": 3, "effects": [{"terrain": "floor", "within": 1, "over": "smoke"}]},
                             "seize": {"requires": [{"if": "terrain == 'fort'"}], "effects": [{"win": true}]})",
                .scenario = scenario,
                .pack = R"("terrain": {
                  "mud": {"glyph": "%", "cost": 3}, "smoke": {"glyph": "&", "blocks": ["sight"]},
                  "glass": {"glyph": "|", "blocks": ["walking", "shots"]}, "hedge": {"glyph": "=", "blocks": ["shots"]},
                  "fort": {"glyph": "^", "modifiers": [{"when": "taking", "multiply": 0.5}],
                           "triggers": [{"when": "turn_end", "effects": [{"drain": 1}]}]}})"});
}

bool is_in_blues_sight(const Scene& scene, char letter) {
  return is_seen_by(scene.world(), scene.entity('A').team, scene.entity(letter));
}

TEST(Terrain, BlocksWalkingSightAndShotsEachByItself) {
  const std::string zaps = R"("A": {"skills": ["zap"]})";
  Scene glass = ground({"A|a"}, zaps, R"("fog": true)");
  EXPECT_TRUE(is_in_blues_sight(glass, 'a'));
  EXPECT_EQ(glass.answer_to(glass.aimed(Action::cast(0), 'a')), "illegal_action: there is no clear line to that");
  EXPECT_EQ(glass.answer_to(Action::move(Direction::e)), "illegal_action: that terrain cannot be crossed");

  EXPECT_FALSE(is_in_blues_sight(ground({"A&a"}, zaps, R"("fog": true)"), 'a'));
  Scene smoke = ground({"A&a"}, zaps);
  EXPECT_EQ(smoke.answer_to(smoke.aimed(Action::cast(0), 'a')), "accepted");

  Scene hedge = ground({"A=a"}, zaps);
  EXPECT_NE(hedge.answer_to(hedge.aimed(Action::cast(0), 'a')), "accepted");
  hedge.move(Direction::e);
  EXPECT_EQ(hedge.answer_to(hedge.aimed(Action::cast(0), 'a')), "accepted");
}

TEST(Terrain, ItsCostMultipliesAStepsEnergyAndTravellersAndMonstersGoRoundIt) {
  Scene step = ground({"A%"});
  step.move(Direction::e);
  EXPECT_EQ(step.tick(), 31);

  Scene travel = ground({"A%%.", "...."}, "", R"("directions": 4)");
  travel.act({.kind = ActionKind::travel, .at = Cell{3, 0}});
  EXPECT_EQ(std::pair(travel.entity('A').at, travel.tick()), std::pair(Cell{3, 0}, Tick{51}));

  EXPECT_EQ(ground({"A.%%a", "#...."}, R"("a": {"ai": "chase"})", R"("directions": 4)").drawn(), "A.%%./#...a");
}

TEST(Terrain, ItsRulesCountForWhoeverStandsOnItAndAreNobodysDoing) {
  Scene scene = ground({"A^a"}, R"("a": {"ai": "guard"})");
  scene.move(Direction::e);
  EXPECT_EQ(scene.hp('A'), 94);
  const std::vector<event::HpChanged> changes = scene.events<event::HpChanged>();
  ASSERT_EQ(changes.size(), 2U);
  const Source& drain = changes[0].factor.source;
  EXPECT_EQ(std::tuple(drain.cause, drain.by, drain.what->name), std::tuple(Cause::terrain, EntityId::none, "fort"));
  EXPECT_EQ(changes[1].factor.modifications.at(0).what->name, "fort");
}

TEST(Terrain, AnEffectChangesCellsButNoDoorAndWallsNobodyInAndACancelChangesThemBack) {
  Scene scene = ground({"A..a", "..+."}, R"("A": {"skills": ["build"]})", R"("directions": 4)");
  scene.cast(0, Cell{2, 0});
  EXPECT_EQ(scene.drawn(), "A||a/..+.");
  EXPECT_EQ((Battle::restore(scene.setup(), scene.battle().save()).world().terrain[{1, 0}]),
            (scene.world().terrain[{1, 0}]));
  scene.cancel(0);
  EXPECT_EQ(std::pair(scene.drawn(), scene.events<event::TerrainChanged>().size()),
            std::pair(std::string("A..a/..+."), std::size_t{2}));
}

TEST(Terrain, UnderFogAChangeIsSeenAtOnce) {
  Scene scene = ground({"A&&%a"}, R"("A": {"skills": ["burn"]})", R"("fog": true)");
  scene.cast(0, Cell{1, 0});
  EXPECT_EQ(scene.drawn(), "A..%a");
  EXPECT_TRUE(is_in_blues_sight(scene, 'a'));
}

TEST(Terrain, AChangeOutOfSightShowsInNoRefusal) {
  const auto answers = [](bool builds) {
    Scene scene({.map = {"A...B"},
                 .actors = R"("A": {"skills": ["blink", "call"]}, "B": {"skills": ["build"]})",
                 .skills = R"("blink": {"target": "cell", "range": 5, "effects": [{"teleport": true}]},
                              "call": {"target": "cell", "range": 5, "effects": [{"summon": "B"}]},
                              "build": {"target": "cell", "effects": [{"terrain": "wall"}]})",
                 .legend = R"("B": {"team": "red"})",
                 .scenario = R"("fog": true, "sight": 2)"});
    scene.move(Direction::e);
    scene.wait();
    scene.move(Direction::w);
    builds ? scene.cast(0, Cell{3, 0}) : scene.wait();
    return scene.legal();
  };
  EXPECT_EQ(answers(true), answers(false));
}

TEST(Terrain, TravellersGoRoundWhatActsOnThoseWhoEnterIt) {
  Scene scene(
      {.map = {".....", "A^^^.", "....."},
       .pack =
           R"("terrain": {"lava": {"glyph": "^", "triggers": [{"when": "enter_cell", "effects": [{"damage": 3}]}]}})"});
  scene.act({.kind = ActionKind::travel, .at = Cell{4, 1}});
  EXPECT_EQ(std::pair(scene.entity('A').at, scene.hp('A')), std::pair(Cell{4, 1}, 100));
}

TEST(Terrain, ABotSeizesAThroneThatItCanReach) {
  Scene scene = ground({"aA.^"}, R"("A": {"skills": ["seize"], "movement": 2})");
  for (int command = 0; command < 2; ++command) scene.apply(scene.battle().bot_command(Seat{}).value());
  EXPECT_EQ(scene.outcome(), "goal blue");
}

TEST(FourDirections, HaveNoDiagonalStepsOrBlowsAndMakeRangesAndAreasDiamonds) {
  Scene scene = ground({"A.b..", ".a...", "..c.."}, R"("A": {"skills": ["zap", "blast"]})", R"("directions": 4)");
  EXPECT_EQ(scene.answer_to(Action::move(Direction::se)), "illegal_action: this battle has no diagonals");
  EXPECT_EQ(scene.answer_to(scene.aimed(Action::attack({}), 'a')), "illegal_action: that is out of reach");
  EXPECT_EQ(scene.answer_to(scene.aimed(Action::cast(0), 'c')), "illegal_action: that is out of range");
  scene.cast(1);
  EXPECT_EQ(std::tuple(scene.hp('a'), scene.hp('b'), scene.hp('c')), std::tuple(98, 98, 100));
  EXPECT_EQ(scene.drawn(), "A..b./...../.ac..");
}

TEST(AttackRanges, ADefenderStrikesBackOnlyWithinItsOwn) {
  const auto exchange = [](const std::string& map, const std::string& range) {
    Scene scene = ground({map}, R"("A": {"attack_range": 2}, "a": {"counter": true, "attack_range": )" + range + "}");
    const std::string answer = scene.answer_to(scene.aimed(Action::attack({}), 'a'));
    return answer + " " + std::to_string(scene.hp('A'));
  };
  EXPECT_EQ(exchange("A.a", "1"), "accepted 100");
  EXPECT_EQ(exchange("A.a", "[2, 2]"), "accepted 90");
  EXPECT_EQ(exchange("Aa", "[2, 2]"), "accepted 100");
  EXPECT_EQ(exchange("A#a", "2"), "illegal_action: there is no clear line to that 100");
  EXPECT_EQ(exchange("A..a", "3"), "illegal_action: that is out of reach 100");
  EXPECT_EQ(ground({"Aa"}, R"("A": {"attack_range": [2, 3]})").answer_to(Action::move(Direction::e)),
            "illegal_action: that is too close");
}

}  // namespace
}  // namespace fray::engine
