#include <random>

#include <gtest/gtest.h>

#include "../view/random_inputs.hpp"
#include "fray/bots/bot.hpp"
#include "fray/content/pack.hpp"
#include "fray/kit/paths.hpp"

namespace fray::bots {
namespace {

using engine::Battle;

// FRAY_SEEDS makes it a long run.
int seeds() {
  const char* given = std::getenv("FRAY_SEEDS");
  return given != nullptr ? std::stoi(given) : 1;
}

// With nothing to cancel, so that the two differ in the key alone.
Battle with_key(const Battle& battle, const engine::DiceKey& key) {
  engine::World world = battle.world();
  world.setup.key = key;
  return Battle(std::move(world));
}

// It gives the number of choices that it checked.
int check_bots_in(const engine::Setup& setup, int seed) {
  constexpr int steps = 120;
  std::mt19937 random(seed);
  Battle battle(setup);
  int checked = 0;
  for (int step = 0; step < steps && !battle.world().outcome; ++step) {
    std::ignore = battle.apply(view::random_input(battle, random));
    if (battle.open_turns().empty() || battle.needs_advance() || random() % 20 != 0) continue;
    SCOPED_TRACE(testing::Message() << setup.scenario->name << ", seed " << seed << ", step " << step);
    const engine::Seat seat = battle.open_turns()[random() % battle.open_turns().size()].seat;
    const auto choose = [&](const Battle& in) { return Bot(Kind::quick, seat, "bot").choose(in); };
    if (battle.history().before() == nullptr && ++checked % 3 == 0) {
      EXPECT_TRUE(choose(battle).action == choose(with_key(battle, engine::key_from_seed("another"))).action);
    }
    const engine::Verdict refusal = battle.apply(choose(battle));
    EXPECT_FALSE(refusal) << refusal->reason;
  }
  return checked;
}

TEST(AnyPack, ABotGivesALegalCommandWhereverRandomPlayLeavesIt) {
  const auto pack = content::load_pack(kit::source_path("tests/view/everything"))->rules;
  int checked = 0;
  for (const auto& [name, scenario] : pack->scenarios) {
    for (int seed = 0; seed < seeds() && scenario.tick_rate == 0; ++seed)
      checked += check_bots_in({pack, {pack, &scenario}, engine::key_from_seed(std::to_string(seed))}, seed);
  }
  EXPECT_GT(checked, 20);
}

}  // namespace
}  // namespace fray::bots
