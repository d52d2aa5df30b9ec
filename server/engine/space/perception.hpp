#pragma once

#include "fray/engine/world/world.hpp"

namespace fray::engine {

// An AI acts only on what its actor can see. One on a side with seats shares that side's sight.

bool perceives(const World& world, const Entity& self, const Entity& other);
// How many of the nearest actors an AI thinks of aiming at.
inline constexpr std::size_t most_aims = 8;

// The living actors on that side. The nearest `in_order` come first, nearest first, and the rest in any order.
std::vector<const Entity*> perceived(const World& world, Effort& effort, const Entity& self, Side side,
                                     std::size_t in_order = most_aims);

// Remembers where an enemy was last seen, until the actor has been there.
void remember_enemy(World& world, Entity& self);
// The same for one that has looked already, in a battle with a map.
void remember_enemy(const World& world, Entity& self, std::span<const Entity* const> foes);

}  // namespace fray::engine
