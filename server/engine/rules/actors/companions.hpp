#pragma once

#include "fray/engine/world/world.hpp"

namespace fray::engine {

// The nearest living seated actor of its team on its floor. Null if there is none, or no map.
const Entity* leader_of(const World& world, const Entity& follower);
// Those who have that leader, in id order.
std::vector<EntityId> companions_of(const World& world, const Entity& leader);

// Not a teammate, and nobody on whom a seat, a pool or an outcome hangs.
bool can_be_recruited(const Entity& entity, Team team);
// The actor leaves the battle, and one like it joins that team in its place. Much depends on an id keeping its team.
void recruit(World& world, Entity& entity, Team team);

}  // namespace fray::engine
