#pragma once

#include "fray/engine/model/hit.hpp"
#include "fray/engine/world/world.hpp"

// The one way of a hit, whatever its source. A modifier may redirect it. Its amount is rolled and scaled by its
// percentage; modifiers replace it, add to it, multiply it or stop it; shields absorb it; and the rest goes into the
// ledger. Damage goes on to set off the dealer's `hit`, and then either the victim's `hurt` or all that follows its
// death.
namespace fray::engine {

enum class HitRoll : std::uint8_t { miss, hit, critical };

// Only the hit's source and occasion count. It tells of a miss.
HitRoll roll_to_hit(World& world, const Hit& hit, const Odds& odds, Entity& user, const Entity& target);

struct ExpectedHit {
  const Entity& target;
  Hp amount = 0;
};

// Whom it reaches and what it asks of the ledger, if all dice roll their average. That is before shields.
ExpectedHit expect(const World& world, const Hit& hit, const Entity& user, const Entity& target);

void land(World& world, const Hit& hit, Entity& user, Entity& target);

}  // namespace fray::engine
