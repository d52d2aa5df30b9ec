#include <random>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "cases.hpp"
#include "fray/engine/model/script.hpp"
#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

struct Runner {
  int speed = 0;
  int energy = 0;
  bool seated = false;
};

using Runners = std::vector<Runner>;
using Costs = std::vector<int>;
// Tick and id.
using Turns = std::vector<std::pair<Tick, int>>;

int slot_for(Tick tick, int id, std::size_t slots) { return static_cast<int>((tick + id) % slots); }

// The definition of time.
Turns by_tick_loop(Runners runners, const Costs& costs, std::size_t count) {
  Turns turns;
  for (Tick tick = 1; turns.size() < count; ++tick) {
    for (const bool seated : {false, true}) {
      for (int id = 1; id <= std::ssize(runners); ++id) {
        Runner& runner = runners[id - 1];
        if (runner.seated != seated) continue;
        runner.energy -= runner.speed;
        if (runner.energy >= 0) continue;
        turns.emplace_back(tick, id);
        runner.energy = std::max(runner.energy + 1000, 0);
        runner.energy = std::max(runner.energy + costs[slot_for(tick, id, costs.size())] - 1000, 0);
      }
    }
  }
  turns.resize(count);
  return turns;
}

// Each runner has one skill for each cost. A last, motionless one makes sure that there is a seat.
kit::Script script_for(Runners runners, const Costs& costs) {
  runners.push_back({.seated = true});
  kit::Script script{.map = {""}};
  std::string slots;
  for (const int cost : costs) {
    const char* comma = slots.empty() ? "" : ",";
    script.skills += fmt::format(R"({0}"{1}": {{"cost": {1}, "effects": []}})", comma, cost);
    slots += fmt::format(R"({}"{}")", comma, cost);
  }
  for (const Runner& runner : runners) {
    const char* comma = script.actors.empty() ? "" : ",";
    const char letter = static_cast<char>('a' + script.map[0].size());
    script.map[0] += letter;
    script.actors += fmt::format(R"({}"{}": {{"speed": {}, "skills": [{}]}})", comma, letter, runner.speed, slots);
    script.legend += fmt::format(R"({}"{}": {{"energy": {}, "seat": {}}})", comma, letter, runner.energy,
                                 runner.seated ? "0" : "null");
  }
  return script;
}

// No event tells of a monster's quiet turn, so a script that stands in for its AI notes it.
Turns noted;

Action note_turn(const World& world, const Entity& self) {
  noted.emplace_back(world.tick, number_of(self.id));
  return Action::cast(slot_for(world.tick, number_of(self.id), self.actor().slots.size()));
}

Turns by_battle(const Runners& runners, const Costs& costs, std::size_t count) {
  const Setup setup = kit::setup_of(script_for(runners, costs));
  const Script noting{
      {}, [](const ScriptCall& call) { return ScriptResult{.answer = note_turn(*call.world, *call.self)}; }};
  for (const Spawn& spawn : setup.scenario->spawns) const_cast<ActorKind&>(*spawn.kind).ai_script = &noting;

  noted.clear();
  Battle battle(setup);
  for (Input input = Start{}; noted.size() < count && !battle.apply(input);) {
    const World& world = battle.world();
    input = Advance{};
    if (!world.open_turns.empty())
      input = Command{.seat = world.open_turns.at(0).seat,
                      .action = note_turn(world, world.get(world.open_turns.at(0).actor))};
  }
  noted.resize(std::min(noted.size(), count));
  return noted;
}

TEST(Scheduler, AgreesWithEveryRecordedCase) {
  const auto cases = read_cases("scheduler.jsonl");
  ASSERT_GE(cases.size(), 20U);
  for (const auto& one : cases) {
    Runners runners;
    for (const auto& entity : one.at("entities")) {
      runners.push_back({.speed = entity.at("speed"), .energy = entity.at("energy"), .seated = entity.at("seated")});
    }
    const auto turns = one.at("turns").get<Turns>();
    EXPECT_EQ(by_battle(runners, {1000}, turns.size()), turns) << one.at("entities").dump();
  }
}

TEST(Scheduler, EqualsTheTickLoopWhateverTheSpeedsAndCosts) {
  constexpr std::array speeds{0, 1, 7, 50, 100, 100, 150, 333, 999, 1000, 1001, 2500};
  for (unsigned seed = 0; seed < 150; ++seed) {
    std::mt19937 random(seed);
    const auto below = [&](std::size_t bound) { return static_cast<int>(random() % bound); };
    Runners runners{{.speed = 20 + below(300), .seated = true}};
    for (int more = below(8); more > 0; --more) {
      runners.push_back({.speed = speeds[below(speeds.size())], .energy = 50 * below(40), .seated = below(2) == 0});
    }
    const Costs costs{1, 2 + below(998), 1000, 1001 + below(3000), 5000};
    ASSERT_EQ(by_battle(runners, costs, 200), by_tick_loop(runners, costs, 200)) << "seed " << seed;
  }
}

TEST(Scheduler, EnergyMustFallBelowZeroAndNotJustReachIt) {
  EXPECT_EQ(by_battle({{.speed = 100, .energy = 100, .seated = true}}, {1000}, 2), (Turns{{2, 1}, {12, 1}}));
}

TEST(Scheduler, NothingActsTwiceInATick) {
  EXPECT_EQ(by_battle({{.speed = 1'000'000, .seated = true}}, {1}, 3), (Turns{{1, 1}, {2, 1}, {3, 1}}));
}

TEST(Scheduler, ThoseWithoutASeatActFirstInATick) {
  EXPECT_EQ(by_battle({{.speed = 100, .seated = true}, {.speed = 100}, {.speed = 100}}, {1000}, 3),
            (Turns{{1, 2}, {1, 3}, {1, 1}}));
}

}  // namespace
}  // namespace fray::engine
