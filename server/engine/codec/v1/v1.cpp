#include "fray/engine/codec/v1/v1.hpp"

#include "fray/engine/codec/v1/decoder.hpp"
#include "fray/engine/codec/v1/encoder.hpp"
#include "fray/engine/codec/v1/event_fields.hpp"

namespace fray::engine::v1 {

std::uint64_t digest_of(const World& world) {
  ByteWriter bytes;
  Encoder encode(bytes, world.scenario());

  std::uint64_t entities = 0;
  for (const Entity& entity : world.entities) {
    encode(entity);
    entities += bytes.hash();
    bytes.keep_first(0);
  }

  encode(entities, world.acting.seat ? world[*world.acting.seat].free_actions : 0);
  walk_all_but_entities_and_knowledge(encode, world);

  const auto field = [&](std::string_view /*name*/, const auto& value) { encode(value); };
  each_event(world.step.events, [&](const auto& event) {
    encode(event.name);
    list(event, field);
  });
  return bytes.hash();
}

SavedTurn read_save(World& world, std::string_view bytes) {
  ByteReader reader(bytes);
  Decoder decode(reader, world.setup);
  walk_all_but_entities_and_knowledge(decode, world);
  decode(world.entities, world.usage.scripts.work);
  for (Knowledge& knowledge : world.knowledge) walk(decode, knowledge);

  SavedTurn turn;
  int free_actions = 0;
  decode(turn.actions, free_actions, turn.seating);
  if (world.acting.seat) turn.seating.seats.at(number_of(*world.acting.seat)).free_actions = free_actions;
  require(reader.at_end(), "a save has nothing left over");
  return turn;
}

}  // namespace fray::engine::v1
