#include <filesystem>
#include <set>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "fray/client/model.hpp"
#include "fray/content/pack.hpp"
#include "fray/kit/paths.hpp"
#include "fray/kit/scene.hpp"
#include "random_inputs.hpp"
#include "wire.hpp"

namespace fray::view {
namespace {

using engine::Battle;
using nlohmann::json;

struct Game {
  std::shared_ptr<const engine::Pack> pack;
  const engine::Scenario* scenario;
};

std::vector<Game> games_of(const std::shared_ptr<const engine::Pack>& pack) {
  std::vector<Game> games;
  for (const auto& [name, scenario] : pack->scenarios) games.push_back({pack, &scenario});
  return games;
}

std::vector<Game> games_in(const std::filesystem::path& folder) { return games_of(content::load_pack(folder)->rules); }

std::vector<Viewer> viewers_of(const engine::World& world) {
  std::vector<Viewer> viewers{omniscient};
  if (!world.has_fog()) viewers.emplace_back();
  for (int seat = 0; seat < std::ssize(world.seats); ++seat)
    viewers.push_back(player(world, static_cast<engine::Seat>(seat)));
  return viewers;
}

void check_actor(const engine::World& world, const engine::Entity& entity) {
  const engine::Ledger& ledger = entity.actor().ledger;
  EXPECT_TRUE(ledger.hp() >= 0 && ledger.hp() <= ledger.max_hp());
  if (world.open_turns.empty() && !world.outcome) {
    EXPECT_TRUE(ledger.factors().empty());
    EXPECT_EQ(ledger.alive(), ledger.hp() > 0);
  }
  for (const auto& [resource, count] : entity.actor().resources) EXPECT_GE(count, 0);
  if (!entity.alive() || !world.has_map()) return;
  entity.box().each_cell([&](engine::Cell cell) {
    EXPECT_TRUE(is_walkable(world.terrain[cell]));
    EXPECT_EQ(world.indexes.occupants[cell], entity.id);
  });
}

void check_invariants(const Battle& battle) {
  const engine::World& world = battle.world();
  EXPECT_TRUE(std::ranges::is_sorted(world.entities, {}, &engine::Entity::id));
  for (const engine::Entity& entity : world.entities) {
    EXPECT_GE(entity.pace.due, world.has_loose_turns() ? keepers_time(world, entity) : world.tick);
    if (entity.is_actor()) check_actor(world, entity);
  }
  if (world.phase == engine::Phase::running) {
    EXPECT_TRUE(!world.open_turns.empty() || battle.needs_advance() || world.awaits_continue || world.in_real_time());
  }
}

// One match at random. Beside it run a model for each viewer, and a twin that is saved and restored at every step.
class RandomPlay {
 public:
  RandomPlay(const Game& game, int seed)
      : setup_{game.pack, {game.pack, game.scenario}, engine::key_from_seed(std::to_string(seed))},
        battle_(setup_),
        viewers_(viewers_of(battle_.world())),
        random_(seed) {
    for (const Viewer& viewer : viewers_) models_.push_back(parse_state(state_text(battle_, viewer)));
  }

  void run(int steps, std::set<std::string_view>& events_seen) {
    for (int step = 0; step < steps && !battle_.world().outcome && !testing::Test::HasFailure(); ++step) {
      SCOPED_TRACE(testing::Message() << "step " << step);
      const engine::Input input = random_input(battle_, random_);
      const std::string saved = battle_.save();
      Battle twin = Battle::restore(setup_, saved);
      const bool is_refused = battle_.apply(input).has_value();
      ASSERT_EQ(twin.apply(input).has_value(), is_refused);
      if (is_refused) {
        ASSERT_TRUE(battle_.save() == saved);
        continue;
      }
      ASSERT_EQ(twin.digest(), battle_.digest());
      ASSERT_TRUE(twin.save() == battle_.save());
      check_invariants(battle_);
      check_listed_actions();
      for (std::size_t index = 0; index < viewers_.size(); ++index)
        check_model(viewers_[index], models_[index], events_seen);
    }
  }

 private:
  // A few at each step, which over a match is hundreds.
  void check_listed_actions() {
    if (battle_.open_turns().empty()) return;
    const engine::Seat seat = battle_.open_turns()[random_() % battle_.open_turns().size()].seat;
    const std::vector<engine::Legal> legal = battle_.legal(seat);
    for (int tries = 0; tries < 3; ++tries) {
      const std::vector<engine::Action> ways = kit::spelled_out({legal[random_() % legal.size()]});
      const engine::Verdict refusal = Battle(battle_).apply(engine::Command{seat, ways[random_() % ways.size()]});
      EXPECT_FALSE(refusal) << refusal->reason;
    }
    check_cancel_of(seat, legal[random_() % legal.size()]);
  }

  void check_cancel_of(engine::Seat seat, const engine::Legal& legal) const {
    const engine::Action cast = kit::spelled_out({legal}).front();
    const bool is_march = cast.kind == engine::ActionKind::march;
    // Loose turns have a test of their own for this.
    if ((cast.kind != engine::ActionKind::cast && !is_march) || battle_.world().has_loose_turns() ||
        !battle_.world()[seat].queue.empty())
      return;
    Battle copy = battle_;
    if (copy.apply(engine::Command{seat, cast}) || copy.world().seat_turns != battle_.world().seat_turns) return;
    const int slot = is_march ? engine::slot_of_march : cast.slot;
    if (copy.apply(engine::Command{seat, {.kind = engine::ActionKind::cancel, .slot = slot, .actor = cast.actor}}))
      return;

    EXPECT_TRUE(copy.world().entities == battle_.world().entities &&
                copy.world().variables == battle_.world().variables && copy.world().acting == battle_.world().acting &&
                copy.world().changed_cells == battle_.world().changed_cells)
        << "slot " << slot;
  }

  void check_model(Viewer viewer, protocol::State& model, std::set<std::string_view>& events_seen) {
    const std::string update = events_text(battle_, viewer);
    for (const protocol::Event& event : parse_events(update)) {
      const auto tick = model.tick;
      client::apply_event(model, event);
      EXPECT_GE(model.tick, tick);
      events_seen.insert(std::visit([](const auto& which) { return which.event; }, event));
    }
    const protocol::State fresh = parse_state(state_text(battle_, viewer));
    EXPECT_TRUE(model == fresh) << "for team " << fresh.team << ": "
                                << json::diff(json::parse(to_json_text(model)), json::parse(to_json_text(fresh)))
                                << "\nafter " << update;
  }

  engine::Setup setup_;
  Battle battle_;
  std::vector<Viewer> viewers_;
  std::vector<protocol::State> models_;
  std::mt19937 random_;
};

// FRAY_SEEDS makes it a long run.
int seeds_or(int usual) {
  const char* given = std::getenv("FRAY_SEEDS");
  return given != nullptr ? std::stoi(given) : usual;
}

void play(const Game& game, int seeds, int steps, std::set<std::string_view>& events_seen) {
  for (int seed = 0; seed < seeds && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(testing::Message() << game.pack->name << '/' << game.scenario->name << ", seed " << seed);
    EXPECT_NO_THROW(RandomPlay(game, seed).run(steps, events_seen));
  }
}

TEST(RandomPlay, EveryShippedScenarioKeepsItsInvariantsAndEveryViewersModel) {
  int played = 0;
  std::set<std::string_view> events_seen;
  for (const auto& folder : std::filesystem::directory_iterator(kit::source_path("server/packs"))) {
    for (const Game& game : games_in(folder)) {
      const bool is_huge =
          std::ranges::any_of(game.scenario->spawns, [](const engine::Spawn& spawn) { return spawn.count > 100; });
      play(game, is_huge ? 1 : seeds_or(1), is_huge ? 5 : 80, events_seen);
      ++played;
    }
  }
  EXPECT_GE(played, 3);
}

template <class... Kinds>
std::set<std::string_view> names_in(const std::variant<Kinds...>& /*any*/) {
  return {Kinds::event...};
}

TEST(RandomPlay, SoDoesAPackThatMixesEveryMechanic) {
  std::set<std::string_view> events_seen;
  for (const Game& game : games_in(kit::source_path("tests/view/everything")))
    play(game, seeds_or(4), 150, events_seen);
  std::set<std::string_view> wanted = names_in(protocol::Event{});
  // Too rare to count on. Their mechanics' own tests have them.
  for (const std::string_view rare : {"dispelled", "awaits_continue", "markers", "no_room"}) wanted.erase(rare);
  EXPECT_THAT(events_seen, testing::IsSupersetOf(wanted));
}

// The engine takes short cuts in a pack that has no rules of its own.
TEST(RandomPlay, AndThatPackWithoutItsOwnRules) {
  content::Files files = content::load_pack(kit::source_path("tests/view/everything"))->files;
  for (const std::string_view part : {R"("include": ["own_rules.json", "turn_modes.json"],)", R"(, "own_rules.lua")"})
    files.at("pack.json").erase(files.at("pack.json").find(part), part.size());
  const auto pack = content::load_pack(files, "everything")->rules;
  ASSERT_FALSE(pack->uses.reach_far);
  std::set<std::string_view> events_seen;
  for (const Game& game : games_of(pack)) play(game, seeds_or(2), 150, events_seen);
}

TEST(RandomPlay, TheTypedStateHoldsEveryFieldOfASnapshotAndKnowsEveryEvent) {
  for (const Game& game : games_in(kit::source_path("tests/view/everything"))) {
    Battle battle({game.pack, {game.pack, game.scenario}, {}});
    std::mt19937 random(1);
    for (int step = 0; step < 40 && !battle.world().outcome; ++step) {
      if (battle.apply(random_input(battle, random))) continue;
      const Viewer viewer = player(battle.world(), engine::Seat{});
      const std::string sent = state_text(battle, viewer);
      // The typed state also spells out the defaults that the wire leaves out.
      for (const json& difference : json::diff(json::parse(sent), json::parse(to_json_text(parse_state(sent))))) {
        ASSERT_EQ(difference.at("op").get<std::string>(), "add") << difference.dump();
      }
      const std::string update = events_text(battle, viewer);
      EXPECT_EQ(parse_events(update).size(), update.empty() ? 0 : json::parse(update).size());
    }
  }
}

}  // namespace

}  // namespace fray::view
