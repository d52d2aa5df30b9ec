#pragma once

#include "fray/engine/world/world.hpp"

// An actor's side of the life cycle, and its place on the map.
namespace fray::engine {

// Everything but its place.
Entity make_actor(const World& world, const ActorKind& kind, const Spawn& spawn);

// A living actor holds its cells, and counts for its team, from the moment it is spawned.
void claim_place(World& world, const Entity& entity);
void give_up_place(World& world, const Entity& entity);

// It sets off the mover's triggers for entering a cell and a floor.
// By any means: a step, a push, stairs. A dead actor holds no cell, and may be put anywhere.
void move_to(World& world, Entity& entity, Cell to);
// Walking into a companion changes places with it. Under loose turns, so it is with any ally who is not in a fight.
bool can_swap(const World& world, const Entity& mover, const Entity& other);
void swap_places(World& world, Entity& mover, Entity& other);
// Tells that what the entity did found no room.
void tell_of_no_room(World& world, const Entity& entity);

void start(World& world, Entity& entity, Actor& actor);
void finish(World& world, Entity& entity, Actor& actor);

}  // namespace fray::engine
