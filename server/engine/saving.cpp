// A save is a world, then the actions that lead from it to the present, then a checksum. Restoring plays those
// actions again, which also brings back what a cancel needs.
#include <xxhash.h>

#include "fray/engine/actions/actions.hpp"
#include "fray/engine/battle.hpp"
#include "fray/engine/decoder.hpp"
#include "fray/engine/encoder.hpp"
#include "fray/engine/life_cycle.hpp"
#include "fray/engine/soundness.hpp"

namespace fray::engine {
namespace {

constexpr std::size_t checksum_bytes = sizeof(XXH64_canonical_t);

void walk_all(auto& io, Is<World> auto& world) {
  walk_all_but_entities_and_knowledge(io, world);
  io(world.entities, world.acting.script_work);
  for (auto& knowledge : world.knowledge) walk(io, knowledge);
}

std::string checksum_of(std::string_view bytes) {
  XXH64_canonical_t checksum;
  XXH64_canonicalFromHash(&checksum, XXH3_64bits(bytes.data(), bytes.size()));
  return {std::begin(checksum.digest), std::end(checksum.digest)};
}

}  // namespace

std::string Battle::save() const {
  const World& base = turn_.takeback.before() != nullptr ? *turn_.takeback.before() : world_;
  Encoder encode(base.scenario());
  walk_all(encode, base);
  encode(turn_.takeback.actions(), turn_.free_actions);
  walk_seating(encode, world_);
  return std::string(encode.bytes()) + checksum_of(encode.bytes());
}

Battle Battle::restore(const Setup& setup, std::string_view saved) {
  const std::string_view body = saved.substr(0, saved.size() - std::min(saved.size(), checksum_bytes));
  require(saved.substr(body.size()) == checksum_of(body), "a save matches its checksum");

  Battle battle{World(setup)};
  World& world = battle.world_;
  std::vector<Action> actions;
  Decoder decode(setup, body);
  walk_all(decode, world);
  decode(actions, battle.turn_.free_actions);
  require_sound(world);
  rebuild_indexes(world);

  for (const Action& action : actions) {
    require(world.acting.awaits(action.actor), "saved actions belong to an open turn");
    require(!engine::check(world, world.get(action.actor), action), "saved actions are legal");
    battle.turn_.takeback.perform(world, action);
  }
  walk_seating(decode, world);
  require_sound(world);
  require(decode.at_end(), "a save has nothing left over");
  world.events.clear();
  world.changes.clear();
  return battle;
}

}  // namespace fray::engine
