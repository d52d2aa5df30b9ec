#pragma once

#include "fray/engine/world/world.hpp"

// Keeps each team's knowledge up to date as things happen, so that every event can carry its audience.
namespace fray::engine {

// The teams that see an entity where it now is. A team always sees its own actors.
Teams watchers_of(const World& world, const Entity& entity);
Teams watchers_of(const World& world, Cell cell);

// For an entity that is joining. It tells nobody.
void introduce(World& world, Entity& entity);
// For one that has moved. It tells those who gain or lose sight of it.
void update_watchers(World& world, Entity& entity);
// For a team whose eyes have changed, or around which the map has.
void look_around(World& world, Team team);
void forget_the_removed(World& world);

// Without fog, and for a team without seats, these are the plain truth.
bool is_seen_by(const World& world, Team team, const Entity& entity);
const Grid<Tile>& known_tiles(const World& world, Team team);
// For a cell that can be aimed at. One that a ray ends on and the team has not seen counts as open.
bool is_known_to_be_solid(const World& world, Team team, Cell cell);
// By an actor that stands there or is arriving.
bool is_known_to_be_taken(const World& world, Team team, Cell cell);
// The most open that a cell could be, for all that the team knows.
Tile most_open_tile(const World& world, const Knowledge& knowledge, Cell cell);
// `none` if the team has never seen it.
EntityId alias_of(const World& world, Team team, EntityId id);
Tick sighted_at(const World& world, Team team, EntityId id);
// An id of no entity if the team knows none by that one.
EntityId id_behind(const World& world, Team team, EntityId alias);

}  // namespace fray::engine
