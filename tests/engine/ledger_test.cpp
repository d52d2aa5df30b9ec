#include "fray/engine/model/ledger.hpp"

#include <gtest/gtest.h>

#include "cases.hpp"

namespace fray::engine {
namespace {

constexpr Hp largest = 1'000'000'000;

Source skill(int slot) { return {.cause = Cause::skill, .slot = slot}; }
Factor heal(Hp amount, Source source = {}) { return {.change = Change::heal, .asked = amount, .source = source}; }
Factor drain(Hp amount, Source source = {}) { return {.change = Change::drain, .asked = amount, .source = source}; }
Factor damage(Hp amount, Source source = {}) { return {.change = Change::damage, .asked = amount, .source = source}; }
Factor max_hp(Hp change, Source source = {}) { return {.change = Change::max_hp, .asked = change, .source = source}; }
Factor revive(Hp amount) { return {.change = Change::revive, .asked = amount}; }

Ledger with_hp(Hp hp, Hp most = 100, DeathRule rule = DeathRule::at_once) {
  return Ledger({.hp = hp, .max_hp = most}, rule);
}

// Returns whether the ledger took the step.
bool play(Ledger& ledger, const nlohmann::json& step) {
  const std::string op = step.at("op");
  const Source source = step.contains("skill") ? skill(step.at("skill")) : Source{};
  if (op == "cancel") return ledger.remove(source);
  if (op == "update") return ledger.update(source, 0, step.at("amount"));
  const Change change = from_name<Change>(step.value("effect", op)).value();
  ledger.add({.change = change, .asked = step.at("amount"), .source = source});
  return true;
}

TEST(Ledger, AgreesWithEveryRecordedCase) {
  const auto cases = read_cases("ledger.jsonl");
  ASSERT_GE(cases.size(), 100U);
  int line = 0;
  for (const auto& one : cases) {
    SCOPED_TRACE("ledger.jsonl, line " + std::to_string(++line));
    const DeathRule rule = from_name<DeathRule>(one.at("death").get<std::string>()).value();
    Ledger ledger = with_hp(one.at("hp"), one.at("max_hp"), rule);
    for (const auto& step : one.at("steps")) {
      const Ledger before = ledger;
      const bool taken = play(ledger, step);
      ASSERT_EQ(taken, !step.value("refused", false)) << step.dump();
      ASSERT_EQ(ledger.hp(), step.at("hp").get<Hp>()) << step.dump();
      ASSERT_TRUE(taken || ledger == before) << step.dump();
    }
  }
}

TEST(Ledger, HealingPastFullDoesNotAbsorbLaterDamage) {
  Ledger ledger = with_hp(100);
  EXPECT_EQ(ledger.add(heal(30)).hp_after, 100);
  EXPECT_EQ(ledger.add(damage(25)).hp_after, 75);
}

TEST(Ledger, APotionHealsWhatADrainTook) {
  Ledger ledger = with_hp(100);
  EXPECT_EQ(ledger.add(drain(40)).hp_after, 60);
  EXPECT_EQ(ledger.add(heal(20)).hp_after, 80);
}

TEST(Ledger, RemovingAHealTakesBackOnlyWhatItApplied) {
  Ledger ledger = with_hp(90);
  EXPECT_EQ(ledger.add(heal(30, skill(0))).hp_after, 100);
  EXPECT_EQ(ledger.add(damage(25)).hp_after, 75);
  EXPECT_EQ(ledger.add(heal(20)).hp_after, 95);
  EXPECT_TRUE(ledger.remove(skill(0)));
  EXPECT_EQ(ledger.hp(), 85);
}

TEST(Ledger, ADrainStopsAtOneAndGivesBackOnlyWhatItTook) {
  Ledger ledger = with_hp(30);
  EXPECT_EQ(ledger.add(drain(40, skill(0))).hp_after, 1);
  EXPECT_EQ(ledger.add(heal(20)).hp_after, 21);
  EXPECT_TRUE(ledger.remove(skill(0)));
  EXPECT_EQ(ledger.hp(), 50);
}

TEST(Ledger, ARemovalThatWouldKillDoesNothing) {
  Ledger ledger = with_hp(20);
  EXPECT_EQ(ledger.add(heal(30, skill(0))).hp_after, 50);
  EXPECT_EQ(ledger.add(damage(25)).hp_after, 25);
  EXPECT_FALSE(ledger.remove(skill(0)));
  EXPECT_EQ(ledger.hp(), 25);
}

TEST(Ledger, ARemovalThatWouldReviveDoesNothing) {
  Ledger ledger = with_hp(20);
  ledger.add(damage(25, skill(0)));
  EXPECT_FALSE(ledger.remove(skill(0)));
  EXPECT_FALSE(ledger.alive());
}

TEST(Ledger, ADispelRemovesAllOfOneSkillAndNothingElse) {
  Ledger ledger = with_hp(50);
  ledger.add(heal(1, skill(0)));
  ledger.add(heal(2, skill(1)));
  ledger.add(drain(8, skill(0)));
  EXPECT_TRUE(ledger.remove(skill(0)));
  EXPECT_EQ(ledger.hp(), 52);
}

TEST(Ledger, AnUpdatedFactorKeepsItsPlace) {
  Ledger ledger = with_hp(90);
  ledger.add(heal(5, skill(0)));
  ledger.add(damage(25));
  EXPECT_TRUE(ledger.update(skill(0), 0, 50));
  EXPECT_EQ(ledger.hp(), 75);
  EXPECT_EQ(ledger.factors()[0].asked, 50);
  EXPECT_EQ(ledger.factors()[0].applied, 10);
}

TEST(Ledger, AnUpdateChangesOnlyThePartThatItNames) {
  Ledger ledger = with_hp(50);
  ledger.add(heal(1, skill(0)));
  ledger.add({.change = Change::heal, .asked = 2, .source = skill(0), .part = 1});
  EXPECT_TRUE(ledger.update(skill(0), 1, 20));
  EXPECT_EQ(ledger.hp(), 71);
}

TEST(Ledger, AnUpdateThatWouldKillIsRefused) {
  Ledger ledger = with_hp(20);
  ledger.add(heal(30, skill(0)));
  ledger.add(damage(25));
  EXPECT_FALSE(ledger.update(skill(0), 0, 5));
  EXPECT_EQ(ledger.hp(), 25);
}

TEST(Ledger, InvincibilityCountsAsItWasWhenAFactorArrived) {
  Ledger ledger = with_hp(50);
  ledger.add(heal(10, skill(0)));
  ledger.add(damage(5));
  ledger.set_invincible(true);
  EXPECT_EQ(ledger.add(damage(500)).applied, 0);
  EXPECT_EQ(ledger.add(heal(7)).applied, 0);
  ledger.set_invincible(false);
  EXPECT_TRUE(ledger.remove(skill(0)));
  EXPECT_EQ(ledger.hp(), 45);
}

TEST(Ledger, AHigherMaximumBoundsOnlyTheFactorsAfterIt) {
  Ledger ledger = with_hp(90);
  ledger.add(heal(30));
  EXPECT_EQ(ledger.add(max_hp(+50, skill(0))).hp_after, 100);
  EXPECT_EQ(ledger.add(heal(80)).hp_after, 150);
}

TEST(Ledger, ALowerMaximumCutsHpButNeverKills) {
  Ledger ledger = with_hp(90);
  EXPECT_EQ(ledger.add(max_hp(-40)).hp_after, 60);
  EXPECT_EQ(ledger.add(max_hp(-500)).hp_after, 1);
  EXPECT_EQ(ledger.max_hp(), 1);
}

TEST(Ledger, OnlyAReviveReachesTheDead) {
  Ledger ledger = with_hp(5);
  EXPECT_EQ(ledger.add(revive(40)).applied, 0);
  EXPECT_EQ(ledger.add(damage(20)).applied, 5);
  EXPECT_EQ(ledger.add(heal(3)).applied, 0);
  EXPECT_FALSE(ledger.alive());
  EXPECT_EQ(ledger.add(revive(40)).hp_after, 40);
  EXPECT_TRUE(ledger.alive());
}

TEST(Ledger, WhenDeathWaitsForTheTurnsEndOnlySettledHpCounts) {
  Ledger ledger = with_hp(5, 100, DeathRule::at_turn_end);
  ledger.add(damage(20));
  EXPECT_EQ(ledger.add(heal(3, skill(0))).hp_after, 3);
  EXPECT_TRUE(ledger.remove(skill(0)));
  EXPECT_TRUE(ledger.alive());
  ledger.settle();
  EXPECT_FALSE(ledger.alive());
  EXPECT_EQ(ledger.add(heal(3)).applied, 0);
}

TEST(Ledger, WhatIsSettledCannotBeRemoved) {
  Ledger ledger = with_hp(50);
  ledger.add(heal(30, skill(0)));
  ledger.settle();
  EXPECT_TRUE(ledger.factors().empty());
  EXPECT_TRUE(ledger.remove(skill(0)));
  EXPECT_EQ(ledger.hp(), 80);
}

TEST(Ledger, TheLargestAmountsDoNotWrap) {
  Ledger ledger = with_hp(largest, largest);
  EXPECT_EQ(ledger.add(max_hp(largest)).applied, 0);
  EXPECT_EQ(ledger.add(heal(largest)).hp_after, largest);
  EXPECT_EQ(ledger.add(drain(largest)).hp_after, 1);
  EXPECT_EQ(ledger.add(damage(largest)).hp_after, 0);
}

TEST(Ledger, NegativeDamageIsNeverAHeal) { EXPECT_THROW(with_hp(50).add(damage(-1)), std::logic_error); }

}  // namespace
}  // namespace fray::engine
