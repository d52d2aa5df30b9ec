#include <map>
#include <random>
#include <string>

#include <gmock/gmock.h>

#include "fray/engine/turns/preview/threats.hpp"
#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

constexpr const char* country = R"("terrain": {
    "forest": {"glyph": "%", "cost": 2, "modifiers": [{"when": "taking", "add": -4}]}, "swamp": {"glyph": "&", "cost": 3},
    "river": {"glyph": "=", "blocks": ["walking"]},
    "coals": {"glyph": "^", "triggers": [{"when": "enter_cell", "effects": [{"damage": 7}]}]}},
  "objects": {"mine": {"on_hit": [{"damage": 20}]}})";

Action march_to(int x, int y) { return {.kind = ActionKind::march, .at = Cell{x, y}}; }
Action step_back() { return Action::cancel(slot_of_march); }

Scene campaign(std::vector<std::string> map, const std::string& actors, const std::string& more = "",
               const std::string& legend = "") {
  return Scene({.map = std::move(map),
                .actors = actors,
                .legend = legend,
                .scenario = R"("turns": {"mode": "phases"}, "directions": 4)" + more,
                .pack = country});
}

// It shares nothing with the engine: the map's text is all that it reads.
std::map<Cell, int> plain_dijkstra(const std::vector<std::string>& map, Cell start, bool has_diagonals) {
  std::map<Cell, int> done;
  std::multimap<int, Cell> queue{{0, start}};
  while (!queue.empty()) {
    const auto [cost, cell] = *queue.begin();
    queue.erase(queue.begin());
    if (!done.emplace(cell, cost).second) continue;
    for (int y = std::max(cell.y - 1, 0); y <= std::min<int>(cell.y + 1, static_cast<int>(map.size()) - 1); ++y) {
      for (int x = std::max(cell.x - 1, 0); x <= std::min<int>(cell.x + 1, static_cast<int>(map[y].size()) - 1); ++x) {
        const char glyph = map[y][x];
        if ((!has_diagonals && x != cell.x && y != cell.y) || std::ranges::count(std::string_view("#~=+a"), glyph) > 0)
          continue;
        queue.emplace(cost + 1 + (glyph == '%' ? 1 : 0) + (glyph == '&' ? 2 : 0), Cell{x, y});
      }
    }
  }
  return done;
}

std::vector<std::string> random_country(std::mt19937& random, Cell start) {
  constexpr std::string_view glyphs = "..........%%%%&&=#~+Ba";
  std::vector<std::string> map(9, std::string(11, '.'));
  for (std::string& row : map) {
    for (char& glyph : row) glyph = glyphs[random() % glyphs.size()];
  }
  map[start.y][start.x] = 'A';
  return map;
}

void expect_cheapest_path(Scene scene, const std::vector<std::string>& map, Cell to, int cheapest) {
  const std::vector<Cell> path = scene.battle().preview(scene.command('A', march_to(to.x, to.y))).previews.at(0).path;
  int cost = 0;
  for (Cell last = scene.entity('A').at; const Cell cell : path) {
    EXPECT_EQ(scene.world().compass().distance(cell - std::exchange(last, cell)), 1);
    cost += 1 + (map[cell.y][cell.x] == '%' ? 1 : 0) + (map[cell.y][cell.x] == '&' ? 2 : 0);
  }
  EXPECT_EQ(cost, cheapest);

  ASSERT_EQ(scene.order('A', march_to(to.x, to.y)), "accepted");
  std::vector<Cell> entered;
  for (const event::Moved& moved : scene.events<event::Moved>()) entered.push_back(moved.to);
  std::vector<Cell> free = path;
  std::erase_if(free, [&](Cell cell) { return map[cell.y][cell.x] == 'B'; });
  EXPECT_EQ(entered, free);
  EXPECT_EQ(scene.entity('A').at, to);
}

TEST(Marches, EqualAPlainDijkstraOnRandomTerrain) {
  std::size_t cells = 0;
  for (unsigned seed = 0; seed < 300 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const Cell start{static_cast<int>(random() % 11), static_cast<int>(random() % 9)};
    const std::vector<std::string> map = random_country(random, start);
    const auto movement = static_cast<int>(random() % 10);
    const bool has_diagonals = seed % 2 == 0;
    const Scene scene(
        {.map = map,
         .actors = R"("A": {"movement": )" + std::to_string(movement) + "}",
         .legend = R"("B": {"seat": 0})",
         .scenario = R"("turns": {"mode": "phases"}, "directions": )" + std::string(has_diagonals ? "8" : "4"),
         .pack = country});

    std::map<Cell, int> wanted = plain_dijkstra(map, start, has_diagonals);
    std::erase_if(
        wanted, [&](const auto& it) { return it.second > movement || std::isupper(map[it.first.y][it.first.x]) != 0; });
    std::map<Cell, int> listed;
    for (const Action& action : scene.legal()) {
      if (action.kind == ActionKind::march)
        listed[*action.at] = wanted.contains(*action.at) ? wanted.at(*action.at) : -1;
    }
    ASSERT_EQ(listed, wanted);
    Box{{}, {11, 9}}.each_cell([&](Cell cell) {
      if (wanted.contains(cell)) return expect_cheapest_path(scene, map, cell, wanted.at(cell));
      EXPECT_NE(Scene(scene).order('A', march_to(cell.x, cell.y)), "accepted");
    });
    cells += wanted.size();
  }
  EXPECT_GT(cells, 3000U);
}

TEST(Marches, OneIsFreeAndCanBeTakenBackUntilItsActorActs) {
  Scene scene = campaign({"A...", "B..a"}, R"("A": {"movement": 3}, "B": {"movement": 3})", "", R"("B": {"seat": 0})");
  const std::vector<Entity> before = scene.world().entities;
  EXPECT_EQ(scene.order('A', Action::move(Direction::e)), "illegal_action: that actor marches, and takes no steps");
  EXPECT_EQ(scene.order('A', march_to(2, 0)), "accepted");
  EXPECT_EQ(scene.order('A', march_to(3, 0)), "illegal_action: that actor has marched in this turn");
  EXPECT_EQ(scene.order('A', step_back()), "accepted");
  EXPECT_TRUE(scene.world().entities == before);

  EXPECT_EQ(scene.order('A', march_to(3, 0)), "accepted");
  EXPECT_EQ(scene.order('A', scene.aimed(Action::attack({}), 'a')), "accepted");
  EXPECT_EQ(scene.order('A', step_back()), "cancel_refused: that actor has acted since it marched");
  EXPECT_EQ(std::pair(scene.hp('a'), scene.turn()), std::pair(90, 'B'));
}

TEST(Marches, OneStaysOnceAnotherActorHasTakenItsPlace) {
  Scene scene = campaign({"A..", "B.."}, R"("A": {"movement": 2}, "B": {"movement": 2})");
  scene.order('A', march_to(2, 0));
  scene.order('B', march_to(0, 0));
  EXPECT_EQ(scene.order('A', step_back()), "cancel_refused: a later action relied on that march");
  EXPECT_EQ(scene.order('B', step_back()), "accepted");
  EXPECT_EQ(scene.order('A', step_back()), "accepted");
  EXPECT_EQ(scene.drawn(), "A../B..");
}

TEST(Marches, OneThatSetsSomethingOffIsFinalAndAnEquallyCheapWayRoundIsTaken) {
  Scene through = campaign({"A^."}, R"("A": {"movement": 2})");
  through.order('A', march_to(2, 0));
  EXPECT_EQ(through.hp('A'), 93);
  EXPECT_THAT(through.order('A', step_back()), testing::HasSubstr("set something off"));

  for (const std::vector<std::string>& map : {std::vector<std::string>{"A^", ".."}, {"A.", "^."}}) {
    Scene round = campaign(map, R"("A": {"movement": 2})");
    round.order('A', march_to(1, 1));
    EXPECT_EQ(std::pair(round.hp('A'), round.order('A', step_back())), std::pair(100, std::string("accepted")));
  }
}

TEST(Marches, ATrapOnTheWayGoesOffOnce) {
  Scene scene = campaign({"BAm.."}, R"("A": {"movement": 3}, "B": {"movement": 3})", "",
                         R"("m": {"actor": null, "object": "mine"})");
  scene.order('A', march_to(4, 0));
  EXPECT_THAT(scene.order('A', step_back()), testing::HasSubstr("set something off"));
  scene.order('B', march_to(3, 0));
  EXPECT_EQ(std::pair(scene.hp('A'), scene.hp('B')), std::pair(80, 100));
}

TEST(Marches, UnderFogOneStopsAtAnEnemyThatItDidNotKnowOfAndIsFinalIfItShowedMore) {
  // The enemy walks into a cell that blue has seen and no longer sees.
  Scene scene = campaign({"A.....B"}, R"("A": {"movement": 9}, "B": {"movement": 9})", R"(, "fog": true, "sight": 2)",
                         R"("B": {"team": "red"})");
  const auto turn = [&](char letter, int x) {
    EXPECT_EQ(scene.order(letter, march_to(x, 0)), "accepted");
    scene.order(letter, Action::wait());
  };
  scene.order('A', march_to(2, 0));
  EXPECT_THAT(scene.order('A', step_back()), testing::HasSubstr("showed something new"));
  scene.order('A', Action::wait());
  scene.order('B', Action::wait());
  turn('A', 0);
  turn('B', 4);
  scene.order('A', Action::wait());
  turn('B', 3);
  EXPECT_EQ(scene.order('A', march_to(4, 0)), "accepted");
  EXPECT_EQ(scene.entity('A').at, (Cell{2, 0}));
  EXPECT_EQ(scene.events<event::Halted>().at(0).reason, Halt::enemy);
}

TEST(Marches, UnderFogOneThatShowedNothingNewCanBeTakenBack) {
  Scene scene = campaign({"#A..#"}, R"("A": {"movement": 2})", R"(, "fog": true, "sight": 5)");
  scene.order('A', march_to(3, 0));
  EXPECT_EQ(scene.order('A', step_back()), "accepted");
}

TEST(Marches, UnderFogOneThatFindsAnAuraIsFinal) {
  Scene scene(
      {.map = {"#A..#a"},
       .actors = R"("A": {"movement": 2}, "a": {"aura": {"status": "dread", "radius": 2, "affects": "enemies"}})",
       .scenario = R"("turns": {"mode": "phases"}, "fog": true)",
       .pack = R"("statuses": {"dread": {}})"});
  scene.order('A', march_to(3, 0));
  EXPECT_THAT(scene.order('A', step_back()), testing::HasSubstr("showed something new"));
}

TEST(Marches, OnlyTheLatestSixteenCanBeTakenBack) {
  Scene scene =
      campaign({std::string(20, 'A'), std::string(20, '.')}, R"("A": {"movement": 1})", "", R"("A": {"seat": 0})");
  for (int x = 0; x < 20; ++x) scene.act({.kind = ActionKind::march, .actor = EntityId{x + 1}, .at = Cell{x, 1}});
  EXPECT_EQ(std::ranges::count(scene.legal(), ActionKind::cancel, &Action::kind), 16);
  EXPECT_EQ(scene.order('A', step_back()), "cancel_refused: too many others have marched since");
}

TEST(Marches, AMonsterStrikesFromCoverAndAnArcherFromWhereNoCounterReaches) {
  Scene cover =
      campaign({"...", ".A%", "...", "..a"}, R"("A": {"counter": true}, "a": {"ai": "chase", "movement": 4})");
  cover.wait();
  EXPECT_EQ(std::tuple(cover.entity('a').at, cover.hp('A'), cover.hp('a')), std::tuple(Cell{2, 1}, 90, 94));

  Scene range = campaign({"Aa.."}, R"("A": {"counter": true}, "a": {"ai": "chase", "movement": 2, "attack_range": 2})");
  range.wait();
  EXPECT_EQ(std::tuple(range.drawn(), range.hp('A'), range.hp('a')), std::tuple("A.a.", 90, 100));
}

TEST(Marches, AMonsterOutOfReachTakesTheCheaperWayAndAGuardStays) {
  Scene scene = campaign({"A&&&&a", "......", "b#####"},
                         R"("a": {"ai": "chase", "movement": 3}, "b": {"ai": "guard", "movement": 3})");
  scene.wait();
  EXPECT_EQ(scene.drawn(), "A&&&&./...a../b#####");
}

TEST(Marches, ABotMarchesAndThenActs) {
  Scene scene = campaign({"A...a"}, R"("A": {"movement": 3})");
  for (int command = 0; command < 2; ++command) scene.apply(scene.battle().bot_command(Seat{}).value());
  EXPECT_EQ(std::pair(scene.drawn(), scene.hp('a')), std::pair(std::string("...Aa"), 90));
}

TEST(Marches, ABotsLeaderGoesLastAndKeepsOutOfDangerAndIsWhatAMonsterGoesFor) {
  const std::string actors =
      R"("A": {"movement": 3, "hp": 15}, "B": {"movement": 1}, "a": {"ai": "chase", "movement": 1, "counter": true})";
  const std::string legend = R"("A": {"vital": true}, "B": {"seat": 0})";
  Scene scene = campaign({"...AaB"}, actors, "", legend);
  for (int command = 0; command < 2; ++command) scene.apply(scene.battle().bot_command(Seat{}).value());
  EXPECT_EQ(std::pair(scene.drawn(), scene.hp('a')), std::pair(std::string("A...aB"), 90));

  Scene hunted = campaign({"AaB"}, actors, "", legend);
  hunted.act(ActionKind::end_turn);
  EXPECT_EQ(hunted.hp('A'), 5);
}

TEST(Marches, AThreatIsWhereAnEnemyInSightCouldStandAndStrike) {
  const std::string actors =
      R"("a": {"ai": "chase", "movement": 2, "attack_range": [2, 2]}, "b": {"ai": "guard", "movement": 2})";
  const Threats threats = threats_to(campaign({"A....%a.#.b"}, actors).world(), Seat{});
  ASSERT_EQ(threats.list.size(), 2U);
  EXPECT_EQ(threats.list[0].moves, (std::vector<engine::Run>{{{5, 0}, 3}}));
  EXPECT_EQ(threats.list[0].cells, (std::vector<engine::Run>{{{3, 0}, 3}, {{7, 0}, 1}}));
  EXPECT_EQ(threats.list[1].cells, (std::vector<engine::Run>{{{9, 0}, 1}}));
  EXPECT_TRUE(
      threats_to(campaign({"A....%a.#.b"}, actors, R"(, "fog": true, "sight": 3)").world(), Seat{}).list.empty());
}

}  // namespace
}  // namespace fray::engine
