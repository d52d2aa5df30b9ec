#pragma once

#include <cstdint>
#include <span>

#include "fray/engine/codec/encoder.hpp"
#include "fray/engine/world/world.hpp"

namespace fray::engine {

// Covers the state and the latest step's events.
std::uint64_t digest_of(const World& world);

[[gnu::noinline]] void encode_events(Encoder& encode, std::span<const AddressedEvent> events);

// The same under rules with tagged digests. It takes any types with lists of fields, so that a test can add one. As one
// function it keeps its place in a register, and each tag is a constant.
[[gnu::flatten]] std::uint64_t tagged_digest_of(const World& world, const auto& state, const auto& entities) {
  ByteWriter bytes;
  Encoder encode(bytes, world.scenario());

  // A sum, so that the hash of an unchanged entity can be kept from step to step without changing any digest.
  std::uint64_t sum = 0;
  for (const auto& entity : entities) {
    encode.put(entity);
    sum += bytes.hash();
    bytes.keep_first(0);
  }

  encode.put_struct([&] {
    encode(1, sum);
    encode(2, state);
  });
  encode_events(encode, world.step.events);
  return bytes.hash();
}

}  // namespace fray::engine
