#include "fray/engine/turns/trial.hpp"

#include <gtest/gtest.h>

#include "fray/content/pack.hpp"
#include "fray/engine/codec/encoder.hpp"
#include "fray/engine/codec/saved_knowledge.hpp"
#include "fray/engine/space/fog.hpp"
#include "fray/engine/turns/loose/clocks.hpp"
#include "fray/engine/turns/turns.hpp"
#include "fray/kit/paths.hpp"
#include "fray/kit/scene.hpp"
#include "random_inputs.hpp"

namespace fray::view {
namespace {

using namespace engine;

// All that a save holds, and what the indexes say.
std::string everything_in(const World& world) {
  ByteWriter bytes;
  Encoder encoder(bytes, world.scenario());
  const auto encode = [&](const auto&... values) { (encoder.put(values), ...); };
  const Indexes& indexes = world.indexes;
  encode(static_cast<const State&>(world), world.entities, world.usage, indexes.first_leaver.value_or(EntityId::none));
  for (const Knowledge& knowledge : world.knowledge) encode(to_save(knowledge, world.pack().tiles));
  encode(indexes.census.living(), indexes.census.seated(), indexes.census.beaten(), indexes.scaled.by_stats_of.size());
  for (const Scaled& scaled : indexes.scaled.list)
    encode(scaled.target, (scaled.value * 100).within(-limits::hp, limits::hp));
  encode(indexes.far_auras);
  Box{{}, world.indexes.occupants.size()}.each_cell([&](Cell cell) {
    std::vector<EntityId> near;
    world.indexes.by_cell.find_near({cell, {}}, near);
    encode(world.indexes.occupants[cell], world.terrain[cell], near);
  });
  for (const Entity& entity : world.entities) {
    if (pool_id(entity) != EntityId::none) encode(world.indexes.pools.is_any_invincible(pool_id(entity)));
  }
  return std::string(bytes.bytes());
}

// Tries one way of each legal action. Returns how many.
int check_tries(const Battle& battle, std::mt19937& random) {
  const Seat seat = battle.open_turns().front().seat;
  const std::vector<Legal> legal = battle.legal(seat);
  World world = battle.world();
  if (world.has_loose_turns()) take_up_turn(world, seat);
  const std::string original = everything_in(world);
  const Team team = world.team_of(seat);
  Trial trial(battle.world(), seat);
  int tries = 0;
  for (const Legal& one : legal) {
    const std::vector<Action> ways = kit::spelled_out({one});
    Action action = ways[random() % ways.size()];
    if (action.kind == ActionKind::cancel || action.kind == ActionKind::end_turn) continue;
    action.actor = id_behind(world, team, action.actor);
    action.target = id_behind(world, team, action.target);
    World& reused = trial.start({});
    EXPECT_TRUE(everything_in(reused) == original) << "before " << name_of(action.kind);
    World fresh = world;
    fresh.step = {.running = world.step.running};
    for (World* copy : {&reused, &fresh}) take_action(*copy, copy->get(actor_for(world, seat, action)), action);
    EXPECT_TRUE(everything_in(reused) == everything_in(fresh)) << "after " << name_of(action.kind);
    EXPECT_EQ(reused.effort(), fresh.effort());
    ++tries;
  }
  return tries;
}

TEST(Trial, EachTryStartsFromTheOriginalAndEndsAsOnAFreshCopy) {
  const auto pack = content::load_pack(kit::source_path("tests/view/everything"))->rules;
  int tries = 0;
  for (const auto& [name, scenario] : pack->scenarios) {
    for (unsigned seed = 0; seed < 3; ++seed) {
      Battle battle({pack, {pack, &scenario}, key_from_seed(std::to_string(seed))});
      std::mt19937 random(seed);
      for (int step = 0; step < 60 && !battle.world().outcome && !HasFailure(); ++step) {
        SCOPED_TRACE(testing::Message() << name << ", seed " << seed << ", step " << step);
        if (!battle.apply(random_input(battle, random)) && !battle.world().open_turns.empty())
          tries += check_tries(battle, random);
      }
    }
  }
  EXPECT_GT(tries, 1000);
}

}  // namespace
}  // namespace fray::view
