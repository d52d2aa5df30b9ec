#pragma once

#include "fray/engine/model/hit.hpp"
#include "fray/engine/world/world.hpp"

// The one way of a hit, whatever its source: its amount is rolled and scaled by its percentage; damage then loses
// armour, resistance and shields; and the rest goes into the ledger. Damage goes on to set off the dealer's `on_hit`,
// and then either the victim's `on_hurt` or all that follows its death.
namespace fray::engine {

enum class HitRoll : std::uint8_t { miss, hit, critical };
// Tells of a miss.
HitRoll roll_to_hit(World& world, Entity& user, const Entity& target, const Odds& odds);

// What the hit asks of the ledger if its dice roll their average. That is before shields.
Hp expected_amount(const Pack& pack, const Hit& hit, const Entity& user, const Entity& target);

void land(World& world, const Hit& hit, Entity& user, Entity& target);

}  // namespace fray::engine
