#include "fray/simulate/death_counter.hpp"

namespace fray::simulate {
namespace {

char mark_of(engine::Tile tile) {
  if (leads_on(tile)) return '.';
  return is_solid(tile) ? '#' : '~';
}

}  // namespace

void DeathCounter::read(const engine::World& world) {
  if (!world.has_map()) return;
  for (const engine::AddressedEvent& addressed : world.step.events) {
    if (const auto* spawned = std::get_if<engine::event::Spawned>(&addressed.event)) note(*spawned->entity);
    if (const auto* died = std::get_if<engine::event::Died>(&addressed.event)) count(world, died->id);
    const auto* moved = std::get_if<engine::event::Moved>(&addressed.event);
    if (moved != nullptr && actors_.contains(moved->id)) actors_[moved->id].at = moved->to;
  }
  world.each_actor(engine::everyone, [&](const engine::Entity& actor) { note(actor); });
}

void DeathCounter::note(const engine::Entity& entity) {
  if (entity.is_actor()) actors_[entity.id] = {entity.team, entity.at};
}

void DeathCounter::count(const engine::World& world, engine::EntityId id) {
  const engine::Entity* body = world.find(id);
  if (body != nullptr && body->in_reserve()) return;
  if (body != nullptr && (!body->alive() || !actors_.contains(id))) note(*body);
  const auto found = actors_.find(id);
  if (found == actors_.end()) return;
  const auto [team, at] = found->second;
  const int floor = world.terrain.floor_of(at);
  const engine::Cell within = at - world.terrain.floors.at(floor).box.at;
  ++deaths_[world.scenario().teams.at(number_of(team))][{floor, within.x, within.y}];
}

std::vector<FloorPicture> pictures_of(const engine::World& world) {
  std::vector<FloorPicture> pictures;
  for (const engine::Floor& floor : world.terrain.floors) {
    const bool is_generated = std::holds_alternative<engine::Generator>(world.scenario().floors.at(pictures.size()));
    const engine::Box& box = floor.box;
    FloorPicture& rows = pictures.emplace_back(box.size.height, std::string(box.size.width, '.'));
    for (int y = 0; y < box.size.height && !is_generated; ++y) {
      for (int x = 0; x < box.size.width; ++x) rows[y][x] = mark_of(world.terrain[box.at + engine::Cell{x, y}]);
    }
  }
  return pictures;
}

}  // namespace fray::simulate
