#include "fray/engine/battle.hpp"
#include "fray/engine/encoder.hpp"

namespace fray::engine {

std::uint64_t Battle::digest() const {
  Encoder encode(world_.scenario());
  // A sum, so that the hash of an unchanged entity can be kept from step to step without changing any digest.
  std::uint64_t entities = 0;
  for (const Entity& entity : world_.entities) {
    encode(entity);
    entities += encode.hash();
    encode.clear();
  }
  encode(entities, turn_.free_actions);
  walk_all_but_entities_and_knowledge(encode, world_);

  const auto field = [&](std::string_view /*name*/, const auto& value) { encode(value); };
  for (const auto& [event, audience] : world_.events) {
    if (is_of_sight(event)) continue;
    std::visit(
        [&](const auto& which) {
          encode(which.name);
          which.fields(field);
        },
        event);
  }
  return encode.hash();
}

}  // namespace fray::engine
