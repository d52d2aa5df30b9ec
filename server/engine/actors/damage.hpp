#pragma once

#include "fray/engine/world.hpp"

// Damage and what it sets off, in this order whatever its source: the factor, the dealer's `on_hit`, then either the
// victim's `on_hurt` or its `on_death`, its loot and its experience.
namespace fray::engine {

// After armour and resistance. A null type is the pack's default.
Hp mitigated(const Pack& pack, const Entity& target, const DamageType* type, std::int64_t amount);

// `factor.asked` is already mitigated.
void deal_damage(World& world, Entity& dealer, Entity& target, Factor factor, const DamageType* type);

// Settles every ledger that the turn touched. Under `at_turn_end`, this is where actors die.
void settle_ledgers(World& world);

enum class Stroke : std::uint8_t { miss, hit, critical };

// Tells of a miss.
Stroke roll_stroke(World& world, Entity& user, const Entity& target, const Odds& odds);

// A bump attack: the blow and the defender's counter.
void melee(World& world, Entity& attacker, Entity& defender);

// For a resignation: it dies whatever protects it, and sets off nothing.
void strike_down(World& world, Entity& entity);

}  // namespace fray::engine
