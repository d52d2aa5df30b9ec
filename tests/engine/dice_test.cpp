#include <map>
#include <numeric>

#include <gtest/gtest.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

// The damage that A asks for in each of its blows.
std::vector<Hp> blows(const kit::Script& script, int count) {
  Scene scene(script);
  std::vector<Hp> asked;
  for (int blow = 0; blow < count; ++blow) {
    scene.move(Direction::e);
    asked.push_back(scene.events<event::HpChanged>().at(0).factor.asked);
  }
  return asked;
}

kit::Script attack_of(const std::string& amount, Hp target_hp = 1'000'000) {
  return {.map = {"Ab#.."},
          .actors = R"("c": {"ai": "wander"}, "A": {"attack": ")" + amount + R"("}, "b": {"hp": )" +
                    std::to_string(target_hp) + "}"};
}

// From vectors_sip64 in vectors.h of github.com/veorq/SipHash, read as little-endian numbers. The key is the bytes 0
// to 15, and the message of each length counts up from 0.
TEST(Dice, TheHashMatchesSipHashsPublishedVectors) {
  const std::map<std::size_t, std::uint64_t> by_length{
      {0, 0x726fdb47dd0e0e31},  {1, 0x74f839c593dc67fd},  {7, 0xab0200f58b01d137}, {8, 0x93f5f5799a932462},
      {12, 0x751e8fbc860ee5fb}, {15, 0xa129ca6149be45e5}, {63, 0x958a324ceb064572}};
  DiceKey key{};
  std::iota(key.begin(), key.end(), std::uint8_t{0});
  std::array<std::uint8_t, 64> message{};
  std::iota(message.begin(), message.end(), std::uint8_t{0});
  for (const auto& [length, hash] : by_length)
    EXPECT_EQ(sip_hash(key, std::span(message).first(length)), hash) << length;
}

TEST(Dice, ARollIsTheHashOfTheEntityAndItsDrawCount) {
  const DiceKey key = key_from_seed("42");
  std::int64_t draws = 0x0102;
  const std::array<std::uint8_t, 12> message{7, 0, 0, 0, 2, 1};
  EXPECT_EQ(Roller(key, EntityId{7}, draws).below(1'000'000), static_cast<int>(sip_hash(key, message) % 1'000'000));
  EXPECT_EQ(draws, 0x0103);
}

TEST(Dice, TwoD6SpreadLikeRealDice) {
  constexpr int rolls = 7200;
  std::map<Hp, int> seen;
  for (const Hp total : blows(attack_of("2d6"), rolls)) ++seen[total];
  ASSERT_EQ(seen.size(), 11U);
  double chi_squared = 0;
  for (int total = 2; total <= 12; ++total) {
    const double expected = rolls * (6 - std::abs(total - 7)) / 36.0;
    chi_squared += (seen[total] - expected) * (seen[total] - expected) / expected;
  }
  // Fair dice pass this 999 times in 1000, at ten degrees of freedom.
  EXPECT_LT(chi_squared, 29.6);
}

TEST(Dice, TheSeedDecidesTheRolls) {
  kit::Script script = attack_of("d1000");
  const auto first = blows(script, 10);
  EXPECT_EQ(blows(script, 10), first);
  script.seed = "another";
  EXPECT_NE(blows(script, 10), first);
}

TEST(Dice, AddingAMonsterShiftsNobodysRolls) {
  kit::Script crowded = attack_of("d1000");
  crowded.map = {"Ab#c."};
  EXPECT_EQ(blows(crowded, 30), blows(attack_of("d1000"), 30));
}

TEST(Amounts, NeverFallBelowZero) { EXPECT_EQ(std::ranges::min(blows(attack_of("d4-3"), 40)), 0); }

TEST(Amounts, APercentageIsOfTheTargetsMaximumAndRoundsDown) {
  EXPECT_EQ(blows(attack_of("25% + 1", 39), 2), (std::vector<Hp>{10, 10}));
}

TEST(Amounts, ANumberCanBeTakenFromAPercentage) {
  EXPECT_EQ(blows(attack_of("50% - 10", 100), 1).at(0), 40);
  EXPECT_EQ(blows(attack_of("5% - 10", 100), 1).at(0), 0);
}

TEST(Amounts, TheLargestPercentageOfTheLargestHpDoesNotWrap) {
  EXPECT_EQ(blows(attack_of("10000% + 1000000000", 1'000'000'000), 1).at(0), 1'000'000'000);
}

}  // namespace
}  // namespace fray::engine
