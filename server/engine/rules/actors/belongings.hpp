#pragma once

#include "fray/engine/world/world.hpp"

// What an actor holds and earns.
namespace fray::engine {

int capacity_for(const World& world, const Entity& entity, const Resource& resource);
int regen_of(const World& world, const Entity& entity, const Resource& resource);
// Between 0 and its capacity. It gains nothing of a resource that it does not have.
void gain(World& world, Entity& entity, const Resource& resource, Hp amount);
void pay(World& world, Entity& entity, const Tally<Resource>& price);

// Takes away the slots of the skills that it has forgotten. It must be between two of its turns.
void drop_forgotten_skills(World& world, Entity& entity);

void gain_experience(World& world, Entity& entity, int experience);

}  // namespace fray::engine
