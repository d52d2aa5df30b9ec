#include <fmt/format.h>
#include <gtest/gtest.h>

#include "allocations.hpp"
#include "fray/content/pack.hpp"
#include "fray/kit/paths.hpp"
#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

// Plays a battle with `next`, which may give no input, and compares its estimate with the allocator's count.
void expect_fair_estimates(const Setup& setup, int steps, auto&& next) {
  const std::int64_t before = bytes_held();
  Battle battle(setup);
  for (int step = 0; step <= steps; ++step) {
    const auto held = static_cast<double>(bytes_held() - before);
    ASSERT_NEAR(static_cast<double>(battle.bytes()), held, held * 0.15) << "after step " << step;
    if (battle.world().outcome || step == steps) return;
    ASSERT_FALSE(battle.apply(step == 0 ? Input(Start{}) : next(battle)));
  }
}

Input as_bots_would(const Battle& battle) {
  const World& world = battle.world();
  if (battle.needs_advance()) return Advance{};
  if (world.awaits_continue) return End{};
  if (const auto command = battle.bot_command(!world.open_turns.empty() ? world.open_turns.at(0).seat : Seat{}))
    return *command;
  return Advance{1};
}

// The Lua states that a battle has its thread prepare are the thread's, and not its own.
void prepare_scripts(const Setup& setup, int steps) {
  Battle battle(setup);
  for (int step = 0; step < steps && !battle.world().outcome; ++step)
    ASSERT_FALSE(battle.apply(step == 0 ? Input(Start{}) : as_bots_would(battle)));
}

TEST(Heap, TheEstimateIsFairForEveryShippedScenario) {
  for (const auto& folder : std::filesystem::directory_iterator(kit::source_path("server/packs"))) {
    const auto pack = content::load_pack(folder.path())->rules;
    for (const auto& [name, scenario] : pack->scenarios) {
      SCOPED_TRACE(name);
      const engine::Setup setup{pack, {pack, &scenario}, key_from_seed("heap")};
      if (!pack->scripts.empty()) prepare_scripts(setup, 40);
      expect_fair_estimates(setup, 40, as_bots_would);
    }
  }
}

TEST(Heap, TheEstimateCountsGridsKnowledgeAndTheWorldKeptForACancel) {
  kit::Script script{.map = std::vector<std::string>(300, std::string(300, '.')),
                     .actors = R"("A": {"skills": ["glow"]})",
                     .skills = R"("glow": {"cancellable": true, "effects": [{"heal": 1}]})",
                     .legend = R"("B": {"team": "green"}, "a": {"count": 500, "at": "random"})",
                     .scenario = R"("fog": true, "sight": 30)"};
  script.map[0].replace(0, 5, "A+B.a");
  const std::array actions{Action::cast(0), Action::cancel(0), Action::cast(0), Action::move(Direction::e)};
  auto action = actions.begin();
  expect_fair_estimates(kit::setup_of(script), 5, [&](const Battle& /*battle*/) { return Command{{}, *action++}; });
}

TEST(Heap, TheEstimateCountsTheLedgersOfAPoolAndTheEventsOfAStep) {
  const kit::Script script{
      .map = {"Aa"},
      .actors = R"("A": {"skills": ["hail", "call"]})",
      .skills = R"("hail": {"effects": [{"change_stat": "max_hp", "by": 1, "to": "enemies"}]},
                   "call": {"cost": 1000, "effects": [{"summon": "a", "count": 64}]})",
      .legend = fmt::format(R"("a": {{"count": 200, "pool": "p", "variables": {{"{}": 1}}}})", std::string(60, 'v')),
      .scenario = R"("map": null)"};
  int slot = 0;
  expect_fair_estimates(kit::setup_of(script), 3,
                        [&](const Battle& /*battle*/) { return Command{{}, Action::cast(slot++)}; });
}

}  // namespace
}  // namespace fray::engine
