#include "fray/engine/codec/digest.hpp"

#include <variant>

#include "fray/engine/codec/v1/v1.hpp"

namespace fray::engine {

std::uint64_t digest_of(const World& world) {
  if (!world.setup.rules().has_tagged_digests) return v1::digest_of(world);
  return tagged_digest_of(world, static_cast<const State&>(world), world.entities);
}

void encode_events(Encoder& encode, std::span<const AddressedEvent> events) {
  const auto put_event = [&](const auto& event) {
    encode.put(event.name);
    encode.put_struct([&] { event.fields(encode); });
  };
  for (const AddressedEvent& addressed : events) {
    if (!is_of_sight(addressed.event)) std::visit(put_event, addressed.event);
  }
}

}  // namespace fray::engine
