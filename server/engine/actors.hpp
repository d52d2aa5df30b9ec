#pragma once

#include "fray/engine/world.hpp"

// An actor's side of the life cycle, and its place on the map.
namespace fray::engine {

Entity make_actor(const Spawn& spawn, DeathRule death);

// A living actor holds its cell, and counts for its team, from the moment it is spawned.
void claim_place(World& world, const Entity& entity, const Actor& actor);
void give_up_place(World& world, const Entity& entity);
void move_to(World& world, Entity& entity, Cell to);

void start(World& world, Entity& entity, Actor& actor);
int update(World& world, Entity& entity, Actor& actor);
void finish(World& world, Entity& entity, Actor& actor);

}  // namespace fray::engine
