#pragma once

#include <span>

#include "fray/engine/model/types.hpp"

namespace fray::engine {

// The match's secret. Without it, past rolls say nothing of the next.
using DiceKey = std::array<std::uint8_t, 16>;

DiceKey key_from_seed(std::string_view seed);
std::uint64_t sip_hash(const DiceKey& key, std::span<const std::uint8_t> message);

// `count`d`sides` + `bonus`, never below 0.
struct Dice {
  int count = 0;
  int sides = 0;
  Hp bonus = 0;

  bool is_random() const { return count > 0 && sides > 1; }
  friend bool operator==(const Dice&, const Dice&) = default;
};

// Streams of rolls that belong to no entity.
namespace stream {
inline constexpr EntityId match{-999};
constexpr EntityId floor(int index) { return EntityId{-1 - index}; }
constexpr EntityId placing(EntityId after) { return EntityId{-1'000 - number_of(after)}; }
constexpr EntityId bot(Seat seat) { return EntityId{-900 - number_of(seat)}; }
}  // namespace stream

// One entity's own stream of rolls, so that adding a monster shifts nobody else's.
class Roller {
 public:
  Roller(const DiceKey& key, EntityId entity, std::int64_t& draws) : key_(key), entity_(entity), draws_(draws) {}

  // Uniform in [0, bound).
  int below(int bound);
  // What is certain either way takes no roll.
  bool chance(int percent) { return percent >= 100 || (percent > 0 && below(100) < percent); }
  // `base` is added before the sum is clamped, so that a negative bonus counts against it.
  Hp roll(const Dice& dice, std::int64_t base = 0);

 private:
  std::uint64_t draw();

  const DiceKey& key_;
  EntityId entity_;
  std::int64_t& draws_;
};

}  // namespace fray::engine
