#include "fray/engine/model/ledger.hpp"

#include <cstdlib>

#include "fray/engine/model/heap.hpp"
#include "fray/engine/model/limits.hpp"

namespace fray::engine {
namespace {

// HP and amounts are at most 10^9, so no sum here leaves 32 bits.
Health after(Health health, const Factor& factor) {
  const auto [hp, max_hp] = health;
  switch (factor.change) {
    case Change::damage:
      return {std::max(hp - (factor.asked - factor.absorbed), 0), max_hp};
    case Change::drain:
      return {std::max(hp - factor.asked, std::min(hp, 1)), max_hp};
    case Change::heal:
      return {std::min(hp + factor.asked, max_hp), max_hp};
    case Change::revive:
      return {std::clamp(factor.asked, 1, max_hp), max_hp};
    case Change::max_hp:
      break;
  }
  const Hp new_max = std::clamp(max_hp + factor.asked, 1, limits::hp);
  return {std::min(hp, new_max), new_max};
}

void require_in_range(Change change, Hp asked) {
  require(asked <= limits::hp && asked >= (change == Change::max_hp ? -limits::hp : 0), "an amount is in range");
}

}  // namespace

Ledger::Ledger(Health opening, DeathRule rule) : own_{opening, {opening, opening.hp > 0}, rule} {
  require(opening.hp >= 0 && opening.hp <= opening.max_hp, "HP is between 0 and its maximum");
  require(opening.max_hp >= 1 && opening.max_hp <= limits::hp, "maximum HP is in range");
}

Ledger& Ledger::operator=(const Ledger& other) {
  if (this == &other) return *this;
  own_ = other.account();
  shared_.reset();
  return *this;
}

const Factor& Ledger::add(Factor factor) {
  require_in_range(factor.change, factor.asked);
  if (account().invincible && factor.change != Change::max_hp && factor.change != Change::revive) factor.blocked = true;
  apply(factor, account().now);
  return account().factors.emplace_back(std::move(factor));
}

bool Ledger::remove(const Source& source) {
  std::vector<Factor> factors = account().factors;
  // A change of the maximum stays, as the stat behind it does.
  std::erase_if(factors,
                [&](const Factor& factor) { return factor.source == source && factor.change != Change::max_hp; });
  return refold(std::move(factors));
}

bool Ledger::update(const Source& source, int part, Hp asked, const std::vector<Modification>& modifications) {
  std::vector<Factor> factors = account().factors;
  for (Factor& factor : factors) {
    if (factor.source != source || factor.part != part) continue;
    require_in_range(factor.change, asked);
    factor.asked = asked;
    factor.absorbed = std::min(factor.absorbed, std::max(asked, 0));
    // What shields took stands.
    std::erase_if(factor.modifications, [](const Modification& old) { return old.method != Method::absorb; });
    for (Modification& shield : factor.modifications) shield.left = asked - factor.absorbed;
    factor.modifications.insert(factor.modifications.begin(), modifications.begin(), modifications.end());
  }
  return refold(std::move(factors));
}

void Ledger::settle() {
  account().opening = account().now.health;
  account().now = opening_fold();
  account().factors.clear();
}

void Ledger::share_with(Ledger& other) {
  if (!shared_) shared_ = std::make_shared<Account>(std::move(own_));
  other.shared_ = shared_;
  other.own_ = {};
}

std::size_t Ledger::bytes() const {
  std::size_t bytes = list_bytes(account().factors);
  for (const Factor& factor : factors()) bytes += list_bytes(factor.modifications);
  return shared_ ? (block_bytes(sizeof(Account)) + bytes) / shared_.use_count() : bytes;
}

void Ledger::apply(Factor& factor, Fold& fold) const {
  const Health before = fold.health;
  const bool is_max_hp = factor.change == Change::max_hp;
  const bool reaches = is_max_hp || fold.alive != (factor.change == Change::revive);
  if (reaches && !factor.blocked) fold.health = after(before, factor);
  fold.alive = fold.health.hp > 0 || (fold.alive && account().rule == DeathRule::at_turn_end);
  factor.applied = is_max_hp ? fold.health.max_hp - before.max_hp : std::abs(fold.health.hp - before.hp);
  factor.hp_after = fold.health.hp;
}

bool Ledger::refold(std::vector<Factor> factors) {
  Fold fold = opening_fold();
  for (Factor& factor : factors) apply(factor, fold);
  if (fold.alive != account().now.alive) return false;
  account().factors = std::move(factors);
  account().now = fold;
  return true;
}

}  // namespace fray::engine
