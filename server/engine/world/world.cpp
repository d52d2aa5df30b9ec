#include "fray/engine/world/world.hpp"

namespace fray::engine {

World::World(Setup origin, Terrain floors)
    : setup(std::move(origin)), terrain(std::move(floors)), indexes(scenario(), terrain.tiles->size()) {
  seats.resize(scenario().seats);
  if (!scenario().fog) return;
  for (const Spawn& spawn : scenario().spawns) {
    if (spawn.seat && knowledge_of(spawn.team) == nullptr) {
      knowledge.push_back({spawn.team, {terrain.tiles->size(), Tile::none}});
    }
  }
  indexes.views.resize(knowledge.size());
}

const Entity* World::search(EntityId id) const {
  if (id <= EntityId::none || entities.empty()) return nullptr;
  // Each missing id moves an entity at most one place forward, which leaves few places to look in.
  const std::ptrdiff_t missing = number_of(entities.back().id) - std::ssize(entities);
  const auto last = entities.begin() + std::min<std::ptrdiff_t>(number_of(id), std::ssize(entities));
  const auto first =
      entities.begin() + std::clamp<std::ptrdiff_t>(number_of(id) - 1 - missing, 0, last - entities.begin());
  const auto found = std::ranges::lower_bound(first, last, id, {}, &Entity::id);
  return found != last && found->id == id ? &*found : nullptr;
}

void World::note_edit(const Entity& entity) { step.edits->entities.push_back({entity.id, entity.draws}); }

const Knowledge* World::knowledge_of(Team team) const {
  const auto found = std::ranges::find(knowledge, team, &Knowledge::team);
  return found == knowledge.end() ? nullptr : &*found;
}

bool World::has_room(const Box& box, EntityId mover) const {
  return !box.any_cell([&](Cell cell) {
    if (!is_walkable(terrain[cell])) return true;
    const EntityId occupant = indexes.occupants[cell];
    return occupant != EntityId::none && occupant != mover;
  });
}

}  // namespace fray::engine
