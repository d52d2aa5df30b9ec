#include "fray/client/model.hpp"

#include <random>
#include <set>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "fray/content/pack.hpp"
#include "fray/kit/paths.hpp"
#include "fray/protocol/messages.hpp"
#include "fray/view/actions.hpp"
#include "fray/view/view.hpp"

namespace fray::view {
namespace {

using nlohmann::json;

constexpr int seeds = 6;
constexpr int most_steps = 60;

// Small enough that random play soon fights, dies and wins, with every optional field set somewhere.
constexpr std::string_view pit = R"({
  "format": 1, "name": "pit", "death": "at_turn_end",
  "actors": {
    "monk": {"glyph": "僧", "color": "#80c0ff", "corpse": "%", "hp": 30, "attack": "2d6", "counter": true,
             "advance": true, "skills": ["mend", "burn", "gamble", "rest"], "items": {"potion": 1}},
    "rat": {"hp": 6, "speed": 150, "attack": "1d4", "counter": true, "ai": "wander"}
  },
  "skills": {
    "mend": {"cost": 0, "cancellable": true, "description": "Heals.", "effects": [{"heal": "12"}]},
    "burn": {"cost": 0, "cancellable": true, "effects": [{"damage": "20"}, {"drain": "3"}]},
    "gamble": {"cost": 0, "effects": [{"heal": "1d6"}]},
    "rest": {"cost": 1000, "effects": [{"heal": "5"}]}
  },
  "items": {"potion": {"cost": 0, "effects": [{"heal": "20"}]}},
  "scenarios": {"pit": {"map": ["...", "..."], "spawns": [
    {"actor": "monk", "team": "blue", "at": [0, 0], "seat": 0},
    {"actor": "monk", "team": "red", "at": [2, 1], "seat": 1},
    {"actor": "rat", "team": "vermin", "at": [1, 0]}]}}
})";

std::string written(const std::function<void(JsonWriter&)>& write) {
  std::string text;
  JsonWriter out(text);
  write(out);
  return text;
}

std::string state_text(const engine::Battle& battle, Viewer viewer) {
  return written([&](JsonWriter& out) { write_state(out, battle, viewer, true); });
}

protocol::State snapshot_of(const engine::Battle& battle, Viewer viewer) {
  const auto message = protocol::parse_message(R"({"type":"snapshot","state":)" + state_text(battle, viewer) + '}');
  return std::get<protocol::message::Snapshot>(message.value()).state;
}

std::string events_text(const engine::Battle& battle, Viewer viewer) {
  return written([&](JsonWriter& out) { write_events(out, battle, viewer); });
}

std::vector<protocol::Event> events_of(const engine::Battle& battle, Viewer viewer) {
  const auto message = protocol::parse_message(R"({"type":"update","events":)" + events_text(battle, viewer) + '}');
  return std::get<protocol::message::Update>(message.value()).events;
}

std::vector<Viewer> viewers_of(const engine::Battle& battle) {
  std::vector<Viewer> viewers(1 + battle.world().scenario().seats);
  for (std::size_t i = 1; i < viewers.size(); ++i) viewers[i].seat = static_cast<engine::Seat>(i - 1);
  return viewers;
}

// Chosen from what the seat was told, so every action that the wire calls legal must be accepted.
engine::Input random_input(const engine::Battle& battle, std::mt19937& random) {
  if (battle.world().status == engine::Status::waiting) return engine::Start{};
  if (battle.needs_advance()) return engine::Advance{};
  const engine::Seat seat = battle.world().turn->seat;
  const std::vector<protocol::Action> legal = snapshot_of(battle, {seat}).legal;
  return engine::Command{seat, read_action(legal.at(random() % legal.size()))};
}

using StepCheck = std::function<void(const engine::Battle& before, const engine::Battle& after, Viewer viewer)>;

void play(const engine::Setup& setup, int seed, const StepCheck& check) {
  std::mt19937 random(seed);
  engine::Battle battle(setup);
  for (int step = 0; step < most_steps && battle.world().status != engine::Status::finished; ++step) {
    SCOPED_TRACE(setup.scenario->name + ", seed " + std::to_string(seed) + ", step " + std::to_string(step));
    const engine::Battle before = battle;
    ASSERT_FALSE(battle.apply(random_input(battle, random)));
    for (const Viewer viewer : viewers_of(battle)) check(before, battle, viewer);
    if (testing::Test::HasFailure()) return;
  }
}

void play_every_scenario(int seed_count, const StepCheck& check) {
  for (const auto& pack : {content::load_pack(kit::source_path("server/packs/primer")),
                           content::load_pack({{"pack.json", std::string(pit)}}, "pit")}) {
    for (const auto& [name, scenario] : pack->rules->scenarios) {
      for (int seed = 0; seed < seed_count; ++seed) {
        play({pack->rules, std::make_shared<engine::Scenario>(scenario), engine::key_from_seed(std::to_string(seed))},
             seed, check);
      }
    }
  }
}

// Each step leads from one snapshot to the next, so any run of them does.
TEST(View, EventsAloneKeepEveryViewersModelEqualToAFreshSnapshot) {
  std::set<std::string_view> seen;
  play_every_scenario(seeds, [&](const engine::Battle& before, const engine::Battle& after, Viewer viewer) {
    protocol::State model = snapshot_of(before, viewer);
    for (const protocol::Event& event : events_of(after, viewer)) {
      client::apply(model, event);
      seen.insert(std::visit([](const auto& which) { return which.event; }, event));
    }
    const protocol::State fresh = snapshot_of(after, viewer);
    EXPECT_TRUE(model == fresh) << json::diff(json::parse(to_json_text(model)), json::parse(to_json_text(fresh)))
                                << "\nafter " << events_text(after, viewer);
  });
  EXPECT_THAT(seen,
              testing::IsSupersetOf({"started", "tick", "turn", "legal", "turn_ended", "moved", "attacked", "cast",
                                     "cancelled", "used", "hp", "settled", "died", "revised", "finished"}));
}

TEST(View, TheTypedStateHoldsEveryFieldOfASnapshotAndKnowsEveryEvent) {
  play_every_scenario(1, [](const engine::Battle& /*before*/, const engine::Battle& after, Viewer viewer) {
    const json sent = json::parse(state_text(after, viewer));
    // The typed state also spells out the defaults that the wire leaves out.
    for (const json& difference : json::diff(sent, json::parse(to_json_text(snapshot_of(after, viewer))))) {
      EXPECT_EQ(difference.at("op").get<std::string>(), "add") << difference.dump();
    }
    EXPECT_EQ(events_of(after, viewer).size(), json::parse(events_text(after, viewer)).size());
  });
}

}  // namespace
}  // namespace fray::view
