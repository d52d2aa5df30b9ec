#include "fray/engine/dice.hpp"

#include <sodium/crypto_generichash_blake2b.h>
#include <sodium/crypto_shorthash_siphash24.h>

#include "fray/engine/limits.hpp"

namespace fray::engine {

DiceKey key_from_seed(std::string_view seed) {
  DiceKey key{};
  crypto_generichash_blake2b(key.data(), key.size(), reinterpret_cast<const std::uint8_t*>(seed.data()), seed.size(),
                             nullptr, 0);
  return key;
}

std::uint64_t sip_hash(const DiceKey& key, std::span<const std::uint8_t> message) {
  std::array<std::uint8_t, 8> bytes{};
  crypto_shorthash_siphash24(bytes.data(), message.data(), message.size(), key.data());
  std::uint64_t hash = 0;
  for (int i = 0; i < 8; ++i) hash |= std::uint64_t{bytes[i]} << (8 * i);
  return hash;
}

std::uint64_t Roller::draw() {
  std::array<std::uint8_t, 12> message{};
  for (int i = 0; i < 4; ++i) message[i] = static_cast<std::uint8_t>(number_of(entity_) >> (8 * i));
  for (int i = 0; i < 8; ++i) message[4 + i] = static_cast<std::uint8_t>(draws_ >> (8 * i));
  ++draws_;
  return sip_hash(key_, message);
}

int Roller::below(int bound) {
  require(bound > 0, "a roll has at least one outcome");
  const auto range = static_cast<std::uint64_t>(bound);
  // The lowest 2^64 mod range values would favour small results.
  const std::uint64_t biased = -range % range;
  std::uint64_t value = draw();
  while (value < biased) value = draw();
  return static_cast<int>(value % range);
}

Hp Roller::roll(const Dice& dice, std::int64_t base) {
  std::int64_t total = base + dice.bonus + dice.count;
  if (dice.is_random()) {
    for (int die = 0; die < dice.count; ++die) total += below(dice.sides);
  }
  return as_amount(total);
}

}  // namespace fray::engine
