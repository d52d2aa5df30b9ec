#pragma once

#include "fray/engine/world/world.hpp"

// Actors who wait off the field. Nothing reaches them there, their time stands still, and they keep no team in play.
namespace fray::engine {

// The others in reserve of the entity's seat or, if it has none, of its team's actors without one. In id order.
std::vector<EntityId> reserve_of(const World& world, const Entity& entity);
// Null if there is none.
const Entity* first_in_reserve(const World& world, const Entity& entity);

// It does nothing to one who is down or shares a pool.
void send_to_reserve(World& world, Entity& entity);
// The same without its conditions. One that is leaving spends the rest of its tick there.
void take_off_the_field(World& world, Entity& entity);
// To that cell, or as near as there is room. It first acts a whole turn later. False if there is no room.
bool deploy_from_reserve(World& world, Entity& entity, Cell near);

}  // namespace fray::engine
