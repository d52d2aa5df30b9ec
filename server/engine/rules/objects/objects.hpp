#pragma once

#include "fray/engine/world/world.hpp"

// The life cycle of objects, and of items that lie on the map.
namespace fray::engine {

Entity make_object(const ObjectKind& kind, Team team, Cell at, Point velocity);
Entity make_pickup(const Ability& item, int count, Cell at);

void start(World& world, Entity& entity, Object& object);
// For an object that lies still, when somebody marches into it between its turns.
void meet(World& world, Entity& entity);
void play_turn(World& world, Entity& entity, Object& object);
// For a preview: plays an object that has yet to join, while all else stands still. It gives the cells of its flight.
std::vector<Cell> play_ahead(World& world, Entity entity);
inline void finish(World& /*world*/, Entity& /*entity*/, Object& /*object*/) {}

inline void start(World& /*world*/, Entity& /*entity*/, Pickup& /*pickup*/) {}
inline void finish(World& /*world*/, Entity& /*entity*/, Pickup& /*pickup*/) {}

}  // namespace fray::engine
