#pragma once

#include "fray/engine/world/world.hpp"

// The only way to an actor's HP.
namespace fray::engine {

// Those who share an actor's HP, itself among them, in id order.
std::vector<Entity*> pool_of(World& world, Entity& entity);

// A change to it reaches the actor's whole pool.
Ledger& ledger_to_change(World& world, Entity& entity);
// For an actor whose statuses have changed. A pool is invincible while any of its members is.
void update_invincibility(World& world, Entity& entity);

// Adds the factor as it is, and returns the amount applied. It sets off nothing: damage goes through hits.hpp.
Hp add_factor(World& world, Entity& target, Factor factor);

// To be called when a ledger has changed other than by `add_factor`.
void publish_ledger(World& world, Entity& entity);

inline bool has_resigned(const World& world, const Entity& entity) {
  return entity.seat && world[*entity.seat].controller == Controller::resigned;
}

// Brings back a dead actor, where it lies or as near as there is room.
void revive(World& world, const Entity& user, Entity& target, Factor factor);

// Settles one ledger. Returns whether that killed its holders, as it can under `at_turn_end`.
bool settle(World& world, Entity& entity);

}  // namespace fray::engine
