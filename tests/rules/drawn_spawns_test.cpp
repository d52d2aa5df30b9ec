#include <map>
#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "fray/content/pack.hpp"
#include "fray/content/setup.hpp"
#include "fray/engine/battle.hpp"

namespace fray::engine::drawn_spawns {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Three floors of 16 cells, and a hero before these spawns.
std::shared_ptr<const Pack> caves(const std::string& spawns, const std::string& more = "") {
  constexpr std::string_view pack = R"({{
    "format": 1, "name": "caves", "tables": {{"monsters": "m.csv", "loot": "l.csv", "large": "g.csv", "chart": "c.csv"}},
    "items": {{"potion": {{"effects": [{{"heal": 1}}]}}}},
    "actors": {{"hero": {{"hp": 9}}, "rat": {{"hp": 1}}, "bat": {{"hp": 2}}, "troll": {{"hp": 3}}, "ogre": {{"hp": 4, "size": 2}}}},
    "scenarios": {{"s": {{"victory": "none",
      "floors": [[".......>", "........"], ["<......>", "........"], ["<.......", "........"]],
      "spawns": [{{"actor": "hero", "team": "blue", "seat": 0, "at": "start"}}, {}]{}}}}}}})";
  return content::load_pack({{"pack.json", fmt::format(pack, spawns, more)},
                             {"m.csv", "actor,min_floor,max_floor\nrat,,1\nbat,1,1\ntroll,2,\n"},
                             {"l.csv", "item,max_floor\npotion,1\n"},
                             {"g.csv", "actor,weight,min_floor\nrat,99,\nogre,1,1\n"},
                             {"c.csv", "k,v\na,1\n"}},
                            "caves")
      ->rules;
}

Setup seeded(const std::shared_ptr<const Pack>& pack, int seed) {
  return {.pack = pack, .scenario = {pack, &pack->scenarios.at("s")}, .key = key_from_seed(std::to_string(seed))};
}

// The first letter of each actor but the hero, and "!" for each item, by floor.
std::array<std::string, 3> census(const Battle& battle) {
  std::array<std::string, 3> floors;
  for (const Entity& entity : battle.world().entities) {
    for (std::size_t floor = 0; floor < floors.size(); ++floor) {
      if (entity.seat ||
          !battle.world().terrain.floors[floor].box.any_cell([&](Cell cell) { return cell == entity.at; }))
        continue;
      floors[floor] += entity.is_actor() ? entity.actor().kind->name.front() : '!';
    }
  }
  return floors;
}

std::string fault_of(const std::string& spawns) {
  try {
    caves(spawns);
    return "valid";
  } catch (const content::InvalidPack& invalid) {
    return invalid.what();
  }
}

constexpr const char* horde =
    R"({"table": "monsters", "team": "red", "at": "random", "floors": [0, 2], "count": "2d2+1"})";

TEST(DrawnSpawns, EachFloorRollsItsCountAndEachCopyIsDrawnForItsFloor) {
  const auto pack = caves(horde);
  std::set<std::size_t> counts;
  bool floors_differ = false;
  bool copies_differ = false;
  for (int seed = 0; seed < 40; ++seed) {
    const auto floors = census(Battle(seeded(pack, seed)));
    EXPECT_THAT(floors,
                ElementsAre(testing::MatchesRegex("r+"), testing::MatchesRegex("[rb]+"), testing::MatchesRegex("t+")));
    EXPECT_EQ(floors, census(Battle(seeded(pack, seed))));
    for (const std::string& floor : floors) counts.insert(floor.size());
    floors_differ = floors_differ || floors[0].size() != floors[2].size();
    copies_differ = copies_differ || floors[1].find("rb") != std::string::npos;
  }
  EXPECT_THAT(counts, ElementsAre(3, 4, 5));
  EXPECT_TRUE(floors_differ);
  EXPECT_TRUE(copies_differ);
}

TEST(DrawnSpawns, FloorsAndRollsNeedNoTableAndTablesMayHoldItems) {
  const auto pack = caves(R"({"actor": "bat", "team": "red", "at": [3, 1], "floors": [1, 2], "count": 2},
                             {"table": "loot", "at": "random", "floors": [0, 1]},
                             {"actor": "rat", "team": "red", "at": "exit", "count": "d2-1"})");
  std::set<std::string> first_floors;
  for (int seed = 0; seed < 20; ++seed) {
    const auto floors = census(Battle(seeded(pack, seed)));
    EXPECT_THAT(floors, ElementsAre(testing::_, "bb!", "bb"));
    first_floors.insert(floors[0]);
  }
  EXPECT_THAT(first_floors, ElementsAre("!", "!r"));
}

TEST(DrawnSpawns, ChangingOneSpawnShiftsNoOthersRolls) {
  const auto after = [](const char* count) {
    return caves(
        fmt::format(R"({{"table": "monsters", "team": "red", "at": "exit", "count": "{}"}}, {})", count, horde));
  };
  for (int seed = 0; seed < 10; ++seed) {
    EXPECT_EQ(census(Battle(seeded(after("d2"), seed)))[1], census(Battle(seeded(after("3d3"), seed)))[1]);
  }
}

TEST(DrawnSpawns, LaterCopiesLeaveANamedCellToTheSpawnThatNamesIt) {
  const Battle battle(seeded(caves(R"({"table": "monsters", "team": "red", "at": [4, 0], "count": 6},
                                      {"actor": "troll", "team": "red", "at": [5, 0]})"),
                             1));
  EXPECT_EQ(battle.world().entities.back().at, battle.world().terrain.floors[0].box.at + (Cell{5, 0}));
}

TEST(DrawnSpawns, AWaveComesTheSameAfterASave) {
  const auto setup = seeded(
      caves(R"({"table": "loot", "at": "exit"})", fmt::format(R"(, "waves": [{{"tick": 15, "spawns": [{}]}}])", horde)),
      3);
  Battle battle(setup);
  ASSERT_FALSE(battle.apply(Start{}));
  ASSERT_EQ(census(battle)[2], "");
  Battle restored = Battle::restore(setup, battle.save());
  for (Battle* one : {&battle, &restored}) {
    for (int turn = 0; turn < 30; ++turn) ASSERT_FALSE(one->apply(Command{Seat{}, Action::wait()}));
  }
  EXPECT_THAT(census(battle)[2], testing::MatchesRegex("t{3,5}"));
  EXPECT_EQ(battle.save(), restored.save());
}

TEST(DrawnSpawns, AWaveFromATableWaitsForItsTeamToBeGone) {
  Battle battle(seeded(caves(R"({"actor": "rat", "team": "red", "at": [1, 0]})",
                             fmt::format(R"(, "waves": [{{"spawns": [{}]}}])", horde)),
                       3));
  ASSERT_FALSE(battle.apply(Start{}));
  ASSERT_FALSE(battle.apply(Command{Seat{}, Action::wait()}));
  EXPECT_EQ(battle.world().waves_called, 0);
}

TEST(DrawnSpawns, ASetupAddsThemOrMakesThemCertain) {
  const auto pack = caves(horde);
  const auto with = [&](const std::string& entry) {
    return content::apply_setup(*pack, pack->scenarios.at("s"), R"({"spawns": [)" + entry + "]}");
  };
  EXPECT_THAT(census(Battle({pack, with(R"({"index": 1, "actor": "bat", "floor": 1, "count": 2})"), {}})),
              ElementsAre("", "bb", ""));
  EXPECT_THAT(census(Battle({pack, with(R"({"table": "loot", "at": "exit", "floors": [0, 1]})"), {}}))[1],
              testing::EndsWith("!"));
  EXPECT_THROW(with(R"({"index": 1, "seat": 1})"), content::InvalidPack);
}

TEST(DrawnSpawns, RoomIsCheckedForTheWorstCase) {
  EXPECT_EQ(fault_of(R"({"table": "large", "team": "red", "at": "random", "count": "d15"})"), "valid");
  EXPECT_THAT(fault_of(R"({"table": "large", "team": "red", "at": "random", "count": "d16"})"),
              HasSubstr("floor 0 has 16 cells to stand on, too few for its actors if the most and the largest come"));
  EXPECT_THAT(fault_of(R"({"table": "large", "team": "red", "at": "random", "floors": [0, 1], "count": "d5"})"),
              HasSubstr("floor 1 has 16 cells"));
  EXPECT_THAT(fault_of(R"({"table": "large", "team": "red", "at": [3, 1], "floors": [0, 1]})"),
              HasSubstr("it is 2 by 2 cells, and [3,2] of floor 1 is outside the map"));
  EXPECT_THAT(fault_of(R"({"item": "potion", "at": "exit", "floors": [0, 2], "count": "70d1000"})"),
              HasSubstr("at most 200000 entities"));
}

TEST(DrawnSpawns, FaultsAreNamed) {
  const std::map<std::string, std::string> faults{
      {R"("table": "monster")", R"(/table: unknown table "monster"; did you mean "monsters"?)"},
      {R"("table": "chart")", R"(/table: nothing can be drawn from the table "chart")"},
      {R"("table": "monsters", "actor": "rat")", "a spawn has one of"},
      {R"("table": "monsters", "hp": 1)", "/hp: this depends on which actor it is"},
      {R"("table": "monsters", "seat": 1)", "/table: a spawn with a seat"},
      {R"("actor": "rat", "seat": 1, "floors": [0, 1])", "/floors: a spawn with a seat"},
      {R"("actor": "rat", "seat": 1, "count": "d2-1")", "/count: a spawn with a seat"},
      {R"("actor": "rat", "ref": "x", "floors": [0, 1])", "/ref: a ref names one actor"},
      {R"("actor": "rat", "floors": [2, 1])", "/floors/1: expected a whole number from 2 to 2"},
      {R"("actor": "rat", "floors": [0, 1], "floor": 0)", R"(/floors: a spawn has "floor" or "floors")"},
      {R"("actor": "rat", "count": "d4 + speed")", "/count: "},
      {R"("actor": "rat", "count": "d4-4")", "/count: this roll gives at most 0"}};
  for (const auto& [fields, fault] : faults) {
    EXPECT_THAT(fault_of(R"({"team": "red", "at": "exit", )" + fields + "}"), HasSubstr(fault));
  }
  EXPECT_THAT(fault_of(R"({"table": "loot", "at": "exit", "floors": [0, 2]})"),
              HasSubstr(R"(/table: the table "loot" has nothing to draw on floor 2)"));
}

}  // namespace
}  // namespace fray::engine::drawn_spawns
