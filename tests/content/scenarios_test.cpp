#include "drafts.hpp"
#include "fray/content/limits.hpp"
#include "fray/content/setup.hpp"

namespace fray::content {
namespace {

using engine::Cell;
using engine::Landmark;

std::string at_start() { return R"("spawns": [{"actor": "hero", "team": "blue", "seat": 0, "at": "start"}])"; }
std::string mapless() { return R"("map": null, "spawns": [{"actor": "hero", "team": "blue", "seat": 0})"; }

std::string report_on_scenario(const std::string& fields) { return report_of(draft_scenario(fields)); }

// The hero, and then a spawn with these fields.
std::string with_spawn(const std::string& fields) {
  return R"("spawns": [{"actor": "hero", "team": "blue", "seat": 0, "at": [1, 1], "ref": "r", "pool": "p"}, {)" +
         fields + "}]";
}

TEST(Scenarios, HaveEveryFieldRead) {
  const auto pack = rules_of(draft_scenario(R"("fog": true, "sight": 5, "victory": "survive", "survive_ticks": 90,
    "turn_limit": 40, "continues": true, "late_join": true, "classes": ["rat", "hero"], "spectators": "none",
    "player_setup": true, "timer": {"turn_seconds": 1.5, "bank_seconds": "60", "on_expiry": "bot"},
    "waves": [{"tick": 20, "spawns": [{"actor": "rat", "team": "red", "at": [1, 1], "count": 3}]}])"));
  const engine::Scenario& s = pack->scenarios.at("s");
  EXPECT_EQ(drawn(s.floors.at(0)), "....#/....~/....+");
  EXPECT_EQ(std::tuple(s.sight, s.survive_ticks, s.turn_limit, s.min_seats), std::tuple(5, 90, 40, 1));
  EXPECT_TRUE(s.fog && s.continues && s.late_join && s.player_setup);
  EXPECT_THAT(s.classes, ElementsAre(&pack->actors.at("rat"), &pack->actors.at("hero")));
  EXPECT_EQ(s.spectators, engine::Spectators::none);
  EXPECT_EQ(std::tuple(s.timer->turn_ms, s.timer->bank_ms, s.timer->on_expiry),
            std::tuple(1500, 60'000, engine::Expiry::bot));
  EXPECT_EQ(std::pair(s.waves.at(0).tick, s.waves.at(0).spawns.at(0).count),
            std::pair(std::optional<engine::Tick>(20), 3));
  EXPECT_THAT(s.teams, ElementsAre("blue", "red"));
}

TEST(Scenarios, FloorsMayBeDrawnOrGenerated) {
  const auto pack = rules_of(draft_scenario(R"("map": null, "victory": "goal",
    "floors": [["...", "..>"], {"generate": {"size": [30, 20], "rooms": 4, "doors": "10%"}}], )" +
                                            with_spawn(R"("item": "potion", "floor": 1, "at": "exit")")));
  const engine::Scenario& scenario = pack->scenarios.at("s");
  const auto& generator = std::get<engine::Generator>(scenario.floors.at(1));
  EXPECT_EQ(std::tuple(generator.size, generator.rooms, generator.door_percent),
            std::tuple(engine::Size{30, 20}, 4, 10));
  EXPECT_EQ(scenario.spawns.at(1).floor, 1);
  EXPECT_EQ(std::get<Landmark>(scenario.spawns.at(1).at), Landmark::exit);
}

TEST(Scenarios, MayHaveNoMap) {
  EXPECT_TRUE(rules_of(draft_scenario(mapless() + "]"))->scenarios.at("s").floors.empty());
}

TEST(Scenarios, FaultsAreNamed) {
  const std::string no_map = R"("map": null, )" + at_start() + ", ";
  const std::string huge = R"({"generate": {"size": 1024}})";
  expect_faults(
      report_on_scenario, "game/pack.json: /scenarios/s",
      {{R"("map": {"generate": {}})", "/spawns/0/at: a generated floor has no fixed cells"},
       {R"("map": {"generate": {"size": 15}}, )" + at_start(), "/map/generate/size: expected a whole number from 16"},
       {R"("floors": [["..", ".."]])", R"(/floors: a scenario has "map" or "floors")"},
       {no_map + R"("floors": [])", "/floors: list at least one"},
       {no_map + R"("floors": [["."], ["<"]])", "/floors/0: this floor needs stairs down"},
       {no_map + R"("floors": [[">"], [">"]])", "/floors/1: this floor needs stairs up"},
       {no_map + R"("floors": [)" + repeated(huge + ",", 2) + huge + "]", "/floors: these floors are up to 1024 wide"},
       {R"("victory": "goal")", "/victory: no floor has a goal"},
       {R"("victory": "survive")", R"(: missing field "survive_ticks")"},
       {R"("survive_ticks": 5)", "/survive_ticks: this counts only with"},
       {R"("min_seats": 2)", "/min_seats: expected a whole number from 1 to 1,"},
       {R"("classes": ["rat", "rat"])", R"(/classes: "rat" is listed twice)"},
       {R"("classes": ["rat", "ogre"])",
        R"(/spawns/0: the class "ogre" is 2 by 2 cells, so it cannot replace "hero", which is 1 by 1)"},
       {R"("tick_rate": 20, "timer": {"turn_seconds": 5})", "/timer: in real time"},
       {R"("waves": [{"spawns": [{"item": "potion", "at": "exit"}]}])", "/waves/0/spawns: a wave without"},
       {R"("waves": [{"spawns": [{"actor": "rat", "team": "a", "at": "exit", "seat": 1}]}])",
        "/waves/0/spawns/0/seat: a wave has no seats"},
       {mapless() + R"(], "fog": true)", R"(/fog: this needs a "map")"},
       {mapless() + R"(, {"object": "ball"}])", R"(/spawns/1/object: this needs a "map")"},
       {mapless() + R"(, {"actor": "rat", "team": "a", "at": [0, 0]}])", R"(/spawns/1/at: this needs a "map")"}});
}

TEST(Spawns, CarryAnOutfitOrAVelocity) {
  const auto pack = rules_of(draft_scenario(with_spawn(R"("actor": "rat", "team": "red", "at": "random", "hp": 70,
    "vital": true, "stats": {"max_hp": 80}, "resources": {"mana": 2}, "skills": [], "items": {"potion": 2},
    "experience": 9, "variables": {"z": 1, "a": -1}},
    {"object": "ball", "at": [4, 1], "count": 500, "velocity": [0.25, -1], "scatter": 0.5)")));
  const auto& spawns = pack->scenarios.at("s").spawns;
  const engine::Outfit& outfit = spawns.at(1).outfit;
  EXPECT_EQ(std::tuple(spawns[1].hp, spawns[1].vital, outfit.experience), std::tuple(70, true, 9));
  EXPECT_EQ(std::tuple(outfit.stats.at(0).count, outfit.resources.at(0).count, outfit.items->at(0).count),
            std::tuple(80, 2, 2));
  EXPECT_TRUE(outfit.skills && outfit.skills->empty() && !spawns[0].outfit.skills);
  EXPECT_THAT(outfit.variables, ElementsAre(engine::Variable{"a", -1}, engine::Variable{"z", 1}));
  EXPECT_EQ(std::tuple(spawns.at(2).team, spawns[2].velocity, spawns[2].scatter),
            std::tuple(engine::no_team, engine::Point{250, -1000}, 500));
}

TEST(Spawns, FaultsAreNamed) {
  const std::string rat = R"("actor": "rat", "team": "red", "at": "random", )";
  expect_faults(
      [](const std::string& fields) { return report_on_scenario(with_spawn(fields)); },
      "game/pack.json: /scenarios/s/spawns/1",
      {{R"("at": [0, 0])", ": a spawn has one of"},
       {R"("actor": "rat", "item": "potion", "at": [0, 0])", ": a spawn has one of"},
       {R"("actor": "rat", "at": [0, 0])", R"(: missing field "team")"},
       {R"("actor": "ogre", "team": "a", "at": [0, 0])",
        "/at: it is 2 by 2 cells, and [1,1] is already taken by spawn 0"},
       {R"("actor": "ogre", "team": "a", "at": [3, 0])", "/at: it is 2 by 2 cells, and [4,0] is a wall"},
       {R"("item": "potion", "at": [4, 1])", "/at: [4,1] is water"},
       {R"("object": "ball", "at": [4, 2])", "/at: [4,2] is a closed door"},
       {R"("item": "potion", "at": "strat")", R"(/at: unknown place "strat"; did you mean "start"?)"},
       {R"("item": "potion", "at": "exit", "hp": 1)", "/hp: only the spawn of an actor"},
       {R"("object": "ball", "at": "exit", "velocity": [0, -60], "scatter": 5)", ": velocity and scatter"},
       {R"("object": "ball", "at": "exit", "count": 200000)", ": a scenario spawns at most 200000 entities"},
       {rat + R"("velocity": [1, 1])", "/velocity: only the spawn of an object"},
       {rat + R"("floor": 1)", "/floor: expected a whole number from 0 to 0"},
       {rat + R"("count": 12)", ": floor 0 has 12 cells to stand on"},
       {rat + R"("count": 2, "seat": 1)", "/count: a spawn with a seat is one actor"},
       {rat + R"("count": 2, "ref": "x")", "/ref: a ref names one actor"},
       {rat + R"("ref": "r")", R"(/ref: another spawn has the ref "r")"},
       {rat + R"("pool": "p")", R"(: the actors of the pool "p" must have one team)"},
       {rat + R"("pool": "q", "count": 2, "stats": {"max_hp": 600000000})", R"(: the pool "q" has more than)"},
       {rat + R"("stats": {"max_hp": 0})", "/stats/max_hp: expected a whole number from 1"}});
}

TEST(Spawns, ATraitCountsTowardsTheMostHp) {
  const auto report = [](const std::string& hp) {
    return report_of(
        draft(R"("statuses": {"big": {"stats": {"max_hp": "100%"}}}, "actors": {"rat": {"traits": ["big"]}},
      "scenarios": {"s": {)" +
              with_spawn(R"("actor": "rat", "team": "a", "at": "exit", "hp": )" + hp) + "}}"));
  };
  EXPECT_EQ(report("10"), "valid");
  EXPECT_THAT(report("11"), EndsWith("its maximum is 10"));
}

class Setups : public testing::Test {
 protected:
  std::shared_ptr<const engine::Scenario> changed(const std::string& fields) const {
    return apply_setup(*pack_, pack_->scenarios.at("s"), "{" + fields + "}");
  }

  std::shared_ptr<const engine::Pack> pack_ = rules_of(draft_scenario(
      R"("victory": "last_team", )" +
      with_spawn(
          R"("actor": "rat", "team": "red", "at": [2, 2], "hp": 20, "stats": {"max_hp": 20, "strength": 1}, "items": {"potion": 1})")));
};

TEST_F(Setups, ChangeOnlyWhatTheyName) {
  const auto scenario = changed(R"("turn_limit": 9,
    "spawns": [{"index": 1, "hp": 5, "ref": "hero-77", "stats": {"strength": 4}, "items": {}}])");
  const engine::Spawn& rat = scenario->spawns.at(1);
  EXPECT_EQ(std::tuple(rat.hp, rat.outfit.ref, scenario->turn_limit), std::tuple(5, "hero-77", 9));
  EXPECT_EQ(std::get<Cell>(rat.at), (Cell{2, 2}));
  EXPECT_EQ(rat.outfit.stats,
            (engine::Tally<engine::Stat>{{&pack_->stats.at("max_hp"), 20}, {&pack_->stats.at("strength"), 4}}));
  EXPECT_TRUE(rat.outfit.items->empty());
  EXPECT_EQ(pack_->scenarios.at("s").spawns.at(1).hp, 20);
}

TEST_F(Setups, AddSpawnsTeamsAndSeats) {
  const auto scenario = changed(R"("spawns": [{"actor": "hero", "team": "green", "at": [0, 0], "seat": 1}])");
  EXPECT_EQ(scenario->spawns.size(), 3U);
  EXPECT_THAT(scenario->teams, ElementsAre("blue", "red", "green"));
  EXPECT_EQ(std::pair(scenario->seats, scenario->min_seats), std::pair(2, 2));
}

TEST_F(Setups, MaySwapTwoPlaces) {
  const auto scenario = changed(R"("spawns": [{"index": 0, "at": [2, 2]}, {"index": 1, "at": [1, 1]}])");
  EXPECT_EQ(std::get<Cell>(scenario->spawns.at(0).at), (Cell{2, 2}));
}

TEST_F(Setups, AreCheckedLikeAPack) {
  expect_faults(
      [&](const std::string& fields) { return report_of([&] { changed(fields); }); }, "setup: ",
      {{R"("spawn": [])", R"(/spawn: unknown field "spawn"; did you mean "spawns"?)"},
       {R"("spawns": [],,)", "line 1"},
       {R"("turn_limit": 1, "turn_limit": 2)", "/turn_limit: duplicate key"},
       {R"("spawns": [{"index": 2, "hp": 1}])", "/spawns/0/index: expected a whole number from 0 to 1"},
       {R"("spawns": [{"index": 0}, {"index": "0"}])", "/spawns/1/index: spawn 0 is already changed by /spawns/0"},
       {R"("spawns": [{"index": 0, "hp": 31}])", "/spawns/0/hp: it starts with 31 HP, but its maximum is 30"},
       {R"("spawns": [{"index": 1, "stats": {"max_hp": 9}}])", "/spawns/0: it starts with 20 HP"},
       {R"("spawns": [{"index": 0, "actor": "ogre"}])", "/spawns/0: it is 2 by 2 cells, and [2,2] is already taken"},
       {R"("spawns": [{"index": 0, "skills": ["mnd"]}])", R"(/spawns/0/skills/0: unknown skill "mnd")"},
       {R"("spawns": [{"index": 1, "ref": "r"}])", "/spawns/0/ref: another spawn has"},
       {R"("spawns": [{"index": 1, "team": "blue"}])", "/spawns: with one team"},
       {R"("spawns": [{"index": 0, "seat": 1}])", "/spawns: seats count from 0"},
       {R"("spawns": [{"actor": "rat", "team": "red"}])", R"(/spawns/0: missing field "at")"},
       {repeated(" ", limits::setup_bytes), "a setup may hold 1 MiB"}});
}

}  // namespace
}  // namespace fray::content
