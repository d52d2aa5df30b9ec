#include "fray/replay/cut/cut.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "fray/replay/authors_state.hpp"
#include "fray/replay/cut/stretch.hpp"
#include "fray/replay/position/position.hpp"
#include "fray/replay/recorder.hpp"
#include "fray/replay/scripted/script.hpp"
#include "fray/replay/scripted/test_run.hpp"
#include "recordings.hpp"

namespace fray::replay {
namespace {

using nlohmann::json;

// Bots play every seat.
TimelinePointer played(const PackPointer& pack, const std::string& scenario, const std::string& seed) {
  const Origin origin{pack, scenario, seed, true};
  Recorder recorder(origin, "BOTS");
  const engine::Battle& battle = recorder.battle();
  const int steps = battle.world().in_real_time() ? 240 : 160;
  // A swarm of shots would take minutes.
  constexpr std::size_t most_entities = 600;
  for (engine::Input input = engine::Start{}; recorder.steps() < steps && !recorder.apply(input);) {
    if (battle.world().entities.size() > most_entities && recorder.steps() > 12) break;
    std::optional<engine::Command> command;
    for (const engine::Seat seat : seats_by_tick(battle.world())) {
      if (!command) command = battle.bot_command(seat);
    }
    input = engine::Advance{battle.needs_advance() ? 0 : 1};
    if (command && !battle.needs_advance()) input = *command;
  }
  std::istringstream in(std::move(recorder).finish());
  return read_timeline(in);
}

// A position has no open ledgers, and its teams number what they have met afresh. A test moves the clock
// one tick at a time.
json lasting(const json& events) {
  json kept = json::array();
  for (const json& event : events) {
    constexpr auto passing = engine::name_list("settled", "changed", "revised", "orders", "dequeued", "tick");
    if (std::ranges::count(passing, event.at("event").get<std::string>()) == 0) kept.push_back(event);
  }
  return kept;
}

bool is_between_turns(const engine::World& world) {
  return world.phase == engine::Phase::running && !world.cut_off &&
         std::ranges::none_of(seats_by_tick(world), [&](engine::Seat seat) { return in_mid_turn(world, seat); });
}

// Every event and the whole position afterwards, and not only what a cut expects.
void expect_same_future(Cursor cursor) {
  const engine::Scenario scenario = cursor.battle().world().scenario();
  const json position = describe_position(cursor.battle().world(), scenario);
  const auto described = [&](const engine::World& world) { return json(describe_position(world, scenario)); };
  content::Problems problems;
  auto battle = read_position({&position, "", "", problems}, cursor.timeline()->origin().setup());
  problems.throw_if_any();
  TestRun run(std::move(battle).value());
  ASSERT_EQ(json::diff(described(cursor.battle().world()), described(run.world())), json::array());
  const std::int64_t to = std::min(cursor.step() + 12, cursor.timeline()->steps());
  for (const CutStep& step : steps_between(cursor, cursor.step(), to)) {
    json events = json::array();
    while (cursor.step() < step.last) {
      cursor.advance();
      for (const json& event : latest_events_of(cursor.battle())) events.push_back(event);
    }
    // A test does not stop in a long run of turns.
    if (cursor.battle().needs_advance()) return;
    const json deed = step.deed;
    run.perform({&deed, "", "", problems});
    ASSERT_EQ(json::diff(lasting(events), lasting(run.events())), json::array()) << "step " << step.last;
  }
  EXPECT_EQ(json::diff(described(cursor.battle().world()), described(run.world())), json::array());
}

void expect_same_futures(const TimelinePointer& timeline, int stride) {
  int positions = 0;
  for (Cursor cursor(timeline); !cursor.at_end(); cursor.advance()) {
    if (!is_between_turns(cursor.battle().world()) || positions++ % stride != 0) continue;
    SCOPED_TRACE("from step " + std::to_string(cursor.step()));
    ASSERT_NO_FATAL_FAILURE(expect_same_future(cursor));
  }
  EXPECT_GT(positions, 0);
}

// At steps that the seed picks, one in each stretch of the match.
void expect_cuts_to_pass(const TimelinePointer& timeline, int cuts, std::size_t most_lines) {
  std::int64_t draws = 0;
  const engine::DiceKey key = engine::key_from_seed(timeline->origin().seed);
  engine::Roller roller(key, engine::EntityId{1}, draws);
  const int stride = static_cast<int>(timeline->steps() / cuts) + 1;
  for (std::int64_t first = 0; first <= timeline->steps(); first += stride) {
    const std::int64_t at = std::min(first + roller.below(stride), timeline->steps());
    const Cut made = cut(timeline, {.at = at});
    SCOPED_TRACE("at step " + std::to_string(at) + '\n' + made.text);
    const auto pack = content::read_under(engine::latest_rules, timeline->origin().pack);
    ASSERT_EQ(run_script("cut.json", made.text, pack).at(0).report.reason, "");
    EXPECT_LE(static_cast<std::size_t>(std::ranges::count(made.text, '\n')), most_lines);
    EXPECT_THAT(made.text, testing::Not(testing::HasSubstr("\"slot")));
  }
}

class ShippedScenarios : public testing::TestWithParam<const char*> {
 protected:
  void each_match(const std::function<void(const TimelinePointer&)>& check) const {
    const char* seed = std::getenv("FRAY_SEED");
    for (const auto& [name, scenario] : pack_->rules->scenarios) {
      SCOPED_TRACE(name);
      check(played(pack_, name, seed != nullptr ? seed : "1"));
    }
  }

 private:
  PackPointer pack_ = content::load_pack(kit::source_path("server/packs") / GetParam());
};

TEST_P(ShippedScenarios, CutsAreShortAndPassUnderTheSamePack) {
  each_match([](const TimelinePointer& timeline) { expect_cuts_to_pass(timeline, 12, 200); });
}

TEST_P(ShippedScenarios, APositionPlaysOnAsTheMatchDid) {
  each_match([](const TimelinePointer& timeline) { expect_same_futures(timeline, timeline->steps() > 160 ? 47 : 7); });
}

INSTANTIATE_TEST_SUITE_P(Cut, ShippedScenarios,
                         testing::Values("arena", "barrage", "deck", "duel", "dungeon", "expedition", "primer",
                                         "tactics"),
                         [](const auto& pack) { return std::string(pack.param); });

// Bots never cancel, queue, travel, join late or resign.
TEST(Cut, HoldsEveryKindOfInputAndEvent) {
  int recordings = 0;
  for (const std::filesystem::path& file : corpus_of(2)) {
    if (file.parent_path().filename() != "gamut" && file.parent_path().filename() != "everything") continue;
    SCOPED_TRACE(file);
    const TimelinePointer timeline = timeline_of(file);
    expect_cuts_to_pass(timeline, 3, 300);
    expect_same_futures(timeline, 5);
    ++recordings;
  }
  EXPECT_GT(recordings, 0);
}

PackPointer pack_with_skills(const std::string& slots) {
  return content::load_pack({{"pack.json", R"({"format": 1, "name": "den",
    "skills": {"bolt": {"target": "enemy", "range": 5, "cooldown": 3, "effects": [{"damage": 9}]},
               "call": {"cooldown": 99, "effects": [{"summon": "cub"}]}},
    "actors": {"hero": {"hp": 99, "skills": )" +
                                               slots + R"(}, "cub": {"hp": 7}, "ogre": {"hp": 90, "ai": "guard"}},
    "scenarios": {"den": {"map": ["..", ".."], "spawns": [{"actor": "hero", "team": "blue", "seat": 0, "at": [0, 0]},
                                                          {"actor": "ogre", "team": "red", "at": [1, 0]}]}}})"}},
                            "den");
}

TEST(Cut, TellsTwoSlotsOfOneSkillApart) {
  const TimelinePointer timeline = played(pack_with_skills(R"(["bolt", "bolt"])"), "den", "1");
  expect_cuts_to_pass(timeline, 12, 40);
  EXPECT_THAT(cut(timeline, {.at = 1}).text, testing::HasSubstr("bolt #2"));
}

TEST(Cut, ExpectsWhatASeatSummons) {
  const Cut made = cut(played(pack_with_skills(R"(["call"])"), "den", "1"), {.at = 1});
  EXPECT_EQ(made.failure, "");
  EXPECT_THAT(made.text, testing::HasSubstr(R"("cub #3": {"team": "blue", "hp": 7})"));
}

TEST(Cut, WritesNoControlCharacter) {
  const Cut made = cut(played(pack_with_skills("[]"), "den", "1"), {.at = 1, .note = "a\xC2\x9Bz"});
  EXPECT_THAT(made.text, testing::HasSubstr("a\\u009bz"));
}

TEST(Cut, TakesARecordingOfVersion1) {
  expect_cuts_to_pass(timeline_of(kit::source_path("tests/replays/primer/duel-1.fray")), 12, 40);
}

}  // namespace
}  // namespace fray::replay
