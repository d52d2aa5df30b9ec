#pragma once

#include <cstdint>
#include <span>

#include "fray/engine/codec/encoder.hpp"
#include "fray/engine/world/world.hpp"

namespace fray::engine {

// Covers the state and the latest step's events.
std::uint64_t digest_of(const World& world);

void encode_events(Encoder& encode, std::span<const AddressedEvent> events);

// As one function it keeps its place in a register, and each tag is a constant.
[[gnu::flatten, gnu::noinline]] std::uint64_t sum_of_hashes(const auto& entities, const Scenario& scenario) {
  ByteWriter bytes;
  Encoder encode(bytes, scenario);
  std::uint64_t sum = 0;
  for (const auto& entity : entities) {
    encode.put(entity);
    sum += bytes.hash();
    bytes.keep_first(0);
  }
  return sum;
}

// `digest_of` under rules with tagged digests. It takes any types with lists of fields, so that a test can add one.
std::uint64_t tagged_digest_of(const World& world, const auto& state, const auto& entities) {
  ByteWriter bytes;
  Encoder encode(bytes, world.scenario());
  encode.put_struct([&] {
    encode(1, sum_of_hashes(entities, world.scenario()));
    encode(2, state);
  });
  encode_events(encode, world.step.events);
  return bytes.hash();
}

}  // namespace fray::engine
