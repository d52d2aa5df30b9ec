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
// Every roll in a bot's guess. See `Luck`.
inline constexpr EntityId guess{-998};
constexpr EntityId floor(int index) { return EntityId{-1 - index}; }
constexpr EntityId placing(EntityId after) { return EntityId{-1'000 - number_of(after)}; }
constexpr EntityId bot(Seat seat) { return EntityId{-900 - number_of(seat)}; }
}  // namespace stream

// In a guess the dice fall evenly, so that what two actions lead to differs by the actions and not by their luck. The
// first two bytes of its key say how they fall, each in 256ths.
struct Luck {
  static Luck in(const DiceKey& key) { return {key[0], key[1]}; }
  void put_in(DiceKey& key) const {
    key[0] = of_dice;
    key[1] = of_chances;
  }

  // How high every sum's first die is. The others make up for it by turns.
  std::uint8_t of_dice = 0;
  // Where every roll for a chance falls.
  std::uint8_t of_chances = 0;
};

enum class RollFor : std::uint8_t { amount, hit, critical, chance };

// Takes the place of the dice, so that a preview can try each way in which they might fall.
class Steering {
 public:
  virtual ~Steering() = default;

  // One of that many outcomes, from 0, which is the lowest sum or a success.
  virtual std::int64_t choose(RollFor purpose, std::int64_t outcomes) = 0;
};

// One entity's own stream of rolls, so that adding a monster shifts nobody else's.
class Roller {
 public:
  Roller(const DiceKey& key, EntityId entity, std::int64_t& draws, Steering* steering = nullptr)
      : key_(key), entity_(entity), draws_(draws), steering_(steering) {}

  // Uniform in [0, bound).
  int below(int bound);
  // What is certain either way takes no roll.
  bool chance(int percent, RollFor purpose = RollFor::chance);
  Hp roll(const Dice& dice);

 private:
  std::uint64_t draw();

  const DiceKey& key_;
  EntityId entity_;
  std::int64_t& draws_;
  Steering* steering_;
};

}  // namespace fray::engine
