// A save is a world, then the free actions that lead from it to the present, then a checksum. Restoring plays those
// actions again, which also brings back what a cancel needs.
#include <xxhash.h>

#include "fray/engine/actions.hpp"
#include "fray/engine/battle.hpp"
#include "fray/engine/decoder.hpp"
#include "fray/engine/encoder.hpp"
#include "fray/engine/life_cycle.hpp"

namespace fray::engine {
namespace {

constexpr std::size_t checksum_bytes = sizeof(XXH64_canonical_t);

std::string checksum_of(std::string_view bytes) {
  XXH64_canonical_t checksum;
  XXH64_canonicalFromHash(&checksum, XXH3_64bits(bytes.data(), bytes.size()));
  return {std::begin(checksum.digest), std::end(checksum.digest)};
}

}  // namespace

std::string Battle::save() const {
  const World& base = takeback_.before() != nullptr ? *takeback_.before() : world_;
  Encoder encode(base.scenario());
  walk_all_but_entities(encode, base);
  encode(base.entities, takeback_.actions(), free_actions_);
  return encode.bytes() + checksum_of(encode.bytes());
}

Battle Battle::restore(const Setup& setup, std::string_view saved) {
  const std::string_view body = saved.substr(0, saved.size() - std::min(saved.size(), checksum_bytes));
  require(saved.substr(body.size()) == checksum_of(body), "a save matches its checksum");

  Battle battle{World(setup)};
  World& world = battle.world_;
  std::vector<Action> actions;
  Decoder decode(setup, body);
  walk_all_but_entities(decode, world);
  decode(world.entities, actions, battle.free_actions_);
  require(decode.at_end(), "a save has nothing left over");
  rebuild_indexes(world);

  for (const Action& action : actions) {
    require(world.turn.has_value(), "saved actions belong to an open turn");
    const Entity& entity = world.get(world.turn->actor);
    require(!check(world, entity, action) && is_free(entity, action), "saved actions are legal and free");
    battle.takeback_.perform(world, action);
  }
  world.events.clear();
  return battle;
}

}  // namespace fray::engine
