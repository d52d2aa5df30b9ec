#include "fray/engine/model/dice.hpp"

#include <sodium/crypto_generichash_blake2b.h>
#include <sodium/crypto_shorthash_siphash24.h>

#include "fray/engine/model/limits.hpp"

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
#pragma GCC unroll 8
  for (int i = 0; i < 8; ++i) hash |= std::uint64_t{bytes[i]} << (8 * i);
  return hash;
}

std::uint64_t Roller::draw() {
  std::array<std::uint8_t, 12> message{};
  // The entity in four bytes and its count in eight, lowest first. As whole words, which is how SipHash reads them.
  const auto count = static_cast<std::uint64_t>(draws_++);
  const std::array<std::uint64_t, 2> words{static_cast<std::uint32_t>(entity_) | (count << 32), count >> 32};
#pragma GCC unroll 12
  for (int i = 0; i < 12; ++i) message[i] = static_cast<std::uint8_t>(words[i / 8] >> (8 * (i % 8)));
  return sip_hash(key_, message);
}

int Roller::below(int bound) {
  require(bound > 0, "a roll has at least one outcome");
  if (steering_ != nullptr) return static_cast<int>(steering_->choose(RollFor::amount, bound));
  const auto range = static_cast<std::uint64_t>(bound);
  std::uint64_t value = draw();
  // The lowest 2^64 mod range values would favour small results. The first test only saves a division.
  while (value < range && value < -range % range) value = draw();
  return static_cast<int>(value % range);
}

bool Roller::chance(int percent, RollFor purpose) {
  if (percent >= 100 || percent <= 0) return percent > 0;
  if (steering_ != nullptr) return steering_->choose(purpose, 2) == 0;
  if (entity_ != stream::guess) return below(100) < percent;
  ++draws_;
  return Luck::in(key_).of_chances * 100 < percent * 256;
}

Hp Roller::roll(const Dice& dice) {
  std::int64_t total = std::int64_t{dice.bonus} + dice.count;
  if (dice.is_random() && steering_ != nullptr) {
    total += steering_->choose(RollFor::amount, (std::int64_t{dice.count} * (dice.sides - 1)) + 1);
  } else if (dice.is_random() && entity_ == stream::guess) {
    total += (std::int64_t{dice.count / 2} * (dice.sides - 1)) +
             (dice.count % 2 * std::int64_t{dice.sides} * Luck::in(key_).of_dice / 256);
    ++draws_;
  } else if (dice.is_random()) {
    for (int die = 0; die < dice.count; ++die) total += below(dice.sides);
  }
  return as_amount(total);
}

}  // namespace fray::engine
