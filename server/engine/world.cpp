#include "fray/engine/world.hpp"

namespace fray::engine {

World::World(Setup origin)
    : setup(std::move(origin)),
      seats(scenario().seats),
      terrain(lay_terrain(scenario(), setup.key)),
      occupants(terrain.tiles->size(), EntityId::none),
      census(scenario().teams.size()) {
  if (!scenario().fog) return;
  for (const Spawn& spawn : scenario().spawns) {
    if (spawn.seat && knowledge_of(spawn.team) == nullptr) {
      knowledge.push_back({spawn.team, {terrain.tiles->size(), Tile::none}});
    }
  }
}

const Entity* World::find(EntityId id) const {
  if (id <= EntityId::none) return nullptr;
  // An entity's id is its place in the list until an earlier one is removed.
  const auto place = static_cast<std::size_t>(number_of(id) - 1);
  if (place < entities.size() && entities[place].id == id) return &entities[place];
  const auto found = std::ranges::lower_bound(entities, id, {}, &Entity::id);
  return found != entities.end() && found->id == id ? &*found : nullptr;
}

const Entity& World::get(EntityId id) const {
  const Entity* entity = find(id);
  require(entity != nullptr, "an id names an entity");
  return *entity;
}

Team World::team_of(Seat seat) const {
  const auto spawn = std::ranges::find(scenario().spawns, seat, &Spawn::seat);
  require(spawn != scenario().spawns.end(), "every seat has a spawn");
  return spawn->team;
}

const Knowledge* World::knowledge_of(Team team) const {
  const auto found = std::ranges::find(knowledge, team, &Knowledge::team);
  return found == knowledge.end() ? nullptr : &*found;
}

bool World::has_room(const Box& box, EntityId mover) const {
  return !box.any_cell([&](Cell cell) {
    return !is_walkable(terrain[cell]) || (occupants[cell] != EntityId::none && occupants[cell] != mover);
  });
}

}  // namespace fray::engine
