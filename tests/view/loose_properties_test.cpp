#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "fray/content/pack.hpp"
#include "fray/kit/paths.hpp"
#include "fray/kit/scene.hpp"
#include "random_inputs.hpp"
#include "wire.hpp"

// What docs/turns.md promises of loose turns, each over many seeds.
namespace fray::view {
namespace {

using namespace engine;
using kit::Scene;
using nlohmann::json;

// FRAY_SEEDS makes it a long run.
void for_each_seed(int usual, auto&& check) {
  const char* given = std::getenv("FRAY_SEEDS");
  for (int seed = 0; seed < (given != nullptr ? std::stoi(given) : usual) && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    std::mt19937 random(seed);
    check(std::to_string(seed), random);
  }
}

Battle alone_on_one_floor(const std::shared_ptr<const Pack>& pack, Scenario scenario, Turns turns,
                          const std::string& seed) {
  scenario.turns = turns;
  scenario.seats = scenario.min_seats = 1;
  if (scenario.floors.size() > 1) scenario.floors.resize(1);
  std::erase_if(scenario.spawns, [](const Spawn& spawn) { return spawn.floor > 0; });
  for (Spawn& spawn : scenario.spawns) {
    spawn.floors = 1;
    if (spawn.seat != Seat{}) spawn.seat.reset();
  }
  return Battle({pack, std::make_shared<Scenario>(std::move(scenario)), key_from_seed(seed)});
}

json as_seen_by_first_seat(const Battle& battle) {
  json state = json::parse(state_text(battle, player(battle.world(), Seat{})));
  state.erase("mode");
  state.erase("fights");
  return state;
}

void finish_run(Battle& battle) {
  while (battle.needs_advance()) ASSERT_FALSE(battle.apply(Advance{}));
}

void play_side_by_side(Battle& ordered, Battle& loose, std::mt19937& random) {
  for (int step = 0; step < 100 && !ordered.world().outcome; ++step) {
    const Input input = random_input(ordered, random);
    const auto* command = std::get_if<Command>(&input);
    // It lets no time pass under loose turns.
    if (command != nullptr && command->action.kind == ActionKind::follow) continue;
    ASSERT_EQ(loose.apply(input).has_value(), ordered.apply(input).has_value()) << "step " << step;
    // Where a long run is cut depends on the work that it takes.
    finish_run(ordered);
    finish_run(loose);
    if (ordered.world().outcome && ordered.world().outcome->reason == Ending::stalemate) break;
    ASSERT_EQ(json::diff(as_seen_by_first_seat(ordered), as_seen_by_first_seat(loose)).dump(), "[]") << "step " << step;
  }
}

TEST(LooseProperties, WithOneSeatOnOneFloorItPlaysLikeOrdered) {
  const auto pack = content::load_pack(kit::source_path("tests/view/everything"))->rules;
  for (const auto& entry : pack->scenarios) {
    const auto marches = [](const Spawn& spawn) { return spawn.kind != nullptr && spawn.kind->movement; };
    // Neither goes with loose turns.
    if (entry.second.tick_rate > 0 || std::ranges::any_of(entry.second.spawns, marches)) continue;
    SCOPED_TRACE(entry.first);
    for_each_seed(4, [&](const std::string& seed, std::mt19937& random) {
      Battle ordered = alone_on_one_floor(pack, entry.second, Turns::ordered, seed);
      Battle loose = alone_on_one_floor(pack, entry.second, Turns::loose, seed);
      play_side_by_side(ordered, loose, random);
    });
  }
}

// Heroes who cast, shoot and summon, and monsters that roll dice.
kit::Script skirmish(std::vector<std::string> map, const std::string& seed, const std::string& scenario = "") {
  const std::string hero =
      R"({"hp": 400, "attack": "d6 + might", "skills": ["dart", "rally", "mend", "shoot", "call", "charge"]})";
  return {
      .map = std::move(map),
      .actors = R"("A": )" + hero + R"(, "B": )" + hero + R"(, "C": )" + hero + R"(,
                       "a": {"hp": 40, "attack": "d4", "ai": "chase", "speed": 70, "experience": 1, "corpse": false},
                       "b": {"hp": 25, "attack": "d4", "ai": "wander", "speed": 130}, "post": {"hp": 1})",
      .skills =
          R"("dart": {"cost": 0, "cancellable": true, "target": "enemy", "range": 3, "effects": [{"damage": "4 + might"}, {"push": 1}]},
                       "rally": {"cost": 0, "cancellable": true, "target": "ally", "range": 2, "effects": [{"status": "bold"}]},
                       "mend": {"cost": 0, "cancellable": true, "effects": [{"heal": 7}]},
                       "shoot": {"target": "direction", "effects": [{"fire": "spark"}]},
                       "call": {"cooldown": 30, "effects": [{"summon": "post"}]},
                       "charge": {"windup": 15, "target": "enemy", "range": 3, "effects": [{"damage": "2d4"}]})",
      .scenario = R"("turns": {"mode": "loose", "contact": 3})" + scenario,
      .pack = R"("stats": {"might": {}}, "statuses": {"bold": {"turns": 2, "stats": {"might": 3, "speed": "+20%"}}},
                     "objects": {"spark": {"speed": 0.15, "on_hit": [{"damage": 2}]}})",
      .seed = seed};
}

kit::Script far_apart(const std::string& seed, bool on_two_floors) {
  const std::string wall(12, '#');
  if (!on_two_floors)
    return skirmish({"A..a" + wall + "..Ba", ".b.." + wall + ".b.."}, seed, R"(, "fog": true, "sight": 3)");
  kit::Script script = skirmish(
      {"Aab", ".B."}, seed, R"(, "map": null, "floors": [["....", "...~", "~~~>"], ["....", "....", "~~~~", "~~~<"]])");
  script.legend = R"("B": {"floor": 1}, "b": {"floor": 1})";
  return script;
}

std::optional<Command> any_command(const Battle& battle, Seat seat, std::mt19937& random, auto&& is_wanted) {
  std::vector<Action> actions = kit::spelled_out(battle.legal(seat));
  std::erase_if(actions, [&](const Action& action) { return action.kind == ActionKind::stairs || !is_wanted(action); });
  if (actions.empty()) return {};
  return Command{seat, actions[random() % actions.size()]};
}

std::optional<Command> any_command(const Battle& battle, Seat seat, std::mt19937& random) {
  return any_command(battle, seat, random, [](const Action& /*action*/) { return true; });
}

void play_a_while(Battle& battle, std::mt19937& random) {
  for (auto steps = random() % 12; steps > 0; --steps) {
    const Seat seat = battle.open_turns()[random() % battle.open_turns().size()].seat;
    ASSERT_FALSE(battle.apply(any_command(battle, seat, random).value()));
  }
}

// Entities with ids after `last_id` may have each other's.
testing::AssertionResult are_alike(const Battle& one, const Battle& other, EntityId last_id) {
  const World& a = one.world();
  const World& b = other.world();
  const auto without_new_ids = [&](const World& world) {
    std::vector<Entity> entities = world.entities;
    entities.insert(entities.end(), world.arriving.begin(), world.arriving.end());
    for (Entity& entity : entities) entity.id = entity.id > last_id ? EntityId::none : entity.id;
    return entities;
  };
  if (!std::ranges::is_permutation(without_new_ids(a), without_new_ids(b)))
    return testing::AssertionFailure() << "entities: "
                                       << json::diff(json::parse(state_text(one, omniscient)),
                                                     json::parse(state_text(other, omniscient)));
  if (a.clocks != b.clocks || a.open_turns != b.open_turns || a.tick != b.tick)
    return testing::AssertionFailure() << "time";
  return testing::AssertionSuccess();
}

TEST(LooseProperties, CommandsOfSeatsThatAreOutOfContactGiveTheSameInEitherOrder) {
  for_each_seed(20, [](const std::string& seed, std::mt19937& random) {
    Battle battle = Scene(far_apart(seed, random() % 2 == 0)).battle();
    for (int round = 0; round < 25; ++round) {
      const Command first = any_command(battle, Seat{0}, random).value();
      const Command second = any_command(battle, Seat{1}, random).value();
      const EntityId last_id = battle.world().last_id;
      Battle other_way = battle;
      ASSERT_FALSE(battle.apply(first) || battle.apply(second));
      ASSERT_FALSE(other_way.apply(second) || other_way.apply(first));
      ASSERT_TRUE(are_alike(battle, other_way, last_id)) << "round " << round;
    }
  });
}

enum class CastFate : std::uint8_t { no_cast, cancelled, refused };

// Seat 0 casts, the others play on, and it cancels. Beside that, a twin gets the others' commands alone.
CastFate cancel_after_others(Battle battle, std::mt19937& random) {
  if (battle.turn_of(Seat{}) == nullptr) return CastFate::no_cast;
  Battle twin = battle;
  const auto is_cancellable = [](const Action& action) { return action.kind == ActionKind::cast && action.slot < 3; };
  const std::optional<Command> cast = any_command(battle, Seat{}, random, is_cancellable);
  if (!cast || battle.apply(*cast)) return CastFate::no_cast;
  const Command cancel{Seat{}, Action::cancel(cast->action.slot)};
  if (Battle(battle).apply(cancel)) return CastFate::no_cast;

  for (int step = 0; step < 8; ++step) {
    const auto seat = static_cast<Seat>(1 + (random() % (battle.world().seats.size() - 1)));
    const std::optional<Command> command = any_command(battle, seat, random);
    if (!command) continue;
    // It relied on the cast.
    if (Battle(twin).apply(*command)) return CastFate::refused;
    EXPECT_FALSE(battle.apply(*command) || twin.apply(*command));
  }
  if (battle.apply(cancel)) return CastFate::refused;
  EXPECT_TRUE(are_alike(battle, twin, twin.world().last_id));
  return CastFate::cancelled;
}

TEST(LooseProperties, ACancelEqualsNeverHavingCastWhateverAlliesDidMeanwhile) {
  std::map<CastFate, int> endings;
  for_each_seed(20, [&](const std::string& seed, std::mt19937& random) {
    Battle battle = Scene(skirmish({"A.a..", "Bab..", "C...a"}, seed)).battle();
    for (int round = 0; round < 8; ++round) {
      play_a_while(battle, random);
      ++endings[cancel_after_others(battle, random)];
    }
  });
  EXPECT_GT(endings[CastFate::refused], 0);
  EXPECT_GT(endings[CastFate::cancelled], 2 * endings[CastFate::refused]);
}

TEST(LooseProperties, ADistantFriendNeverTakesACancelAway) {
  std::map<CastFate, int> endings;
  for_each_seed(12, [&](const std::string& seed, std::mt19937& random) {
    Battle battle = Scene(far_apart(seed, random() % 2 == 0)).battle();
    for (int round = 0; round < 8; ++round) {
      play_a_while(battle, random);
      ++endings[cancel_after_others(battle, random)];
    }
  });
  EXPECT_EQ(endings[CastFate::refused], 0);
  EXPECT_GT(endings[CastFate::cancelled], 40);
}

// For each turn of the enemy, the turns that A and B took before it. C paces in and out of the fight.
class TurnCount {
 public:
  TurnCount(const kit::Script& script, std::mt19937& random) : scene_(script) {
    while (rounds.size() <= 60) {
      const Seat seat = scene_.world().open_turns[random() % scene_.world().open_turns.size()].seat;
      scene_.apply(Command{seat, seat == Seat{2} ? pace() : Action::wait()});
      count(seat);
    }
    rounds.resize(60);
  }

  std::vector<std::array<int, 2>> rounds{1};
  int stays = 0;

 private:
  Action pace() {
    const int x = scene_.entity('C').at.x;
    if (x <= 3 || x >= 14) way_ = x <= 3 ? Direction::e : Direction::w;
    return Action::move(way_);
  }

  void count(Seat seat) {
    const auto enemy_turns = static_cast<int>(scene_.events<event::Attacked>().size());
    if (seat != Seat{2}) ++rounds.back()[number_of(seat)];
    rounds.resize(rounds.size() + enemy_turns);
    if (!scene_.world().has_loose_turns() || !scene_.world().clock_of(Seat{2}).is_in_fight) return lead_.reset();

    const Pace& visitor = scene_.entity('C').pace;
    const Pace& enemy = scene_.entity('a').pace;
    const int taken =
        ((seat == Seat{2} ? 1 : 0) * standard_cost / visitor.speed) - (enemy_turns * standard_cost / enemy.speed);
    if (lead_) {
      EXPECT_EQ(visitor.due - enemy.due, *lead_ + taken);
    } else {
      ++stays;
      const Tick wait = visitor.due - scene_.world().clock_of(Seat{2}).now;
      EXPECT_TRUE(wait >= 0 && wait <= standard_cost / visitor.speed);
    }
    lead_ = visitor.due - enemy.due;
  }

  Scene scene_;
  Direction way_ = Direction::w;
  // While C is in the fight: how far its turns lie ahead of the enemy's, apart from those taken.
  std::optional<Tick> lead_;
};

TEST(LooseProperties, InAFightEachActorHasTheSchedulersShareOfTurnsHoweverSeatsComeAndGo) {
  int stays = 0;
  for_each_seed(20, [&](const std::string& /*seed*/, std::mt19937& random) {
    const std::array speeds{50, 100, 125, 200, 250};
    const auto speed = [&] { return speeds[random() % speeds.size()]; };
    const int visitor = speed();
    const int enemy = speed();
    kit::Script script{.map = {"AaB...........C"}};
    for (const auto& [name, pace] : {std::pair("A", speed()), {"B", speed()}, {"C", visitor}})
      script.actors += '"' + std::string(name) + R"(": {"hp": 9999, "speed": )" + std::to_string(pace) + "}, ";
    script.actors += R"("a": {"ai": "guard", "speed": )" + std::to_string(enemy) + '}';
    const TurnCount ordered(script, random);
    script.scenario = R"("turns": {"mode": "loose", "contact": 3})";
    const TurnCount loose(script, random);

    EXPECT_EQ(loose.rounds, ordered.rounds);
    stays += loose.stays;
  });
  EXPECT_GT(stays, 40);
}

}  // namespace
}  // namespace fray::view
