#include "fray/engine/world.hpp"

namespace fray::engine {

World::World(Setup origin) : setup(std::move(origin)), occupants(scenario().map->size(), EntityId::none) {
  census.by_team.resize(scenario().teams.size());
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

}  // namespace fray::engine
