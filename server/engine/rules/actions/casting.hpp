#pragma once

#include "fray/engine/world/world.hpp"

namespace fray::engine {

// Skills and items, from the price to the effect, whenever that comes.

// Everything but the aim.
Verdict check_slot(const Actor& actor, int slot);
void cast(World& world, Entity& caster, int slot, const Aim& aim);
// One of the user's own, or an instant one.
void use_item(World& world, Entity& user, const Item& item, const Aim& aim);
// Makes a skill that waited take effect.
void fire(World& world, Entity& caster, int slot, const Aim& aim);
void fire_due_windups(World& world, Entity& caster);

// A wind-up from an earlier turn is stopped without a refund.
bool is_winding_up(const Actor& actor, int slot);
void stop_windup(World& world, Entity& caster, int slot);
void interrupt(World& world, Entity& caster);
void interrupt_fragile(World& world, Entity& caster);

}  // namespace fray::engine
