#include "fray/engine/life_cycle.hpp"

#include "fray/engine/actors.hpp"
#include "fray/engine/scheduler.hpp"

namespace fray::engine {
namespace {

void claim(World& world, const Entity& entity) {
  std::visit([&](const auto& body) { claim_place(world, entity, body); }, entity.body);
}

}  // namespace

EntityId spawn(World& world, Entity entity) {
  world.last_id = entity.id = EntityId{number_of(world.last_id) + 1};
  entity.previous = entity.at;
  claim(world, entity);
  world.arriving.push_back(std::move(entity));
  return world.last_id;
}

void remove(World& world, Entity& entity) {
  entity.pace.stop(world.tick);
  world.leaving.push_back(entity.id);
}

void join_and_leave(World& world) {
  if (!world.leaving.empty()) {
    std::ranges::sort(world.leaving);
    const auto leaves = [&](const Entity& entity) { return std::ranges::binary_search(world.leaving, entity.id); };
    for (Entity& entity : world.entities) {
      if (!leaves(entity)) continue;
      std::visit([&](auto& body) { finish(world, entity, body); }, entity.body);
      world.emit(event::Removed{entity.id});
    }
    std::erase_if(world.entities, leaves);
    world.leaving.clear();
  }
  for (Entity& newcomer : std::exchange(world.arriving, {})) {
    Entity& entity = world.entities.emplace_back(std::move(newcomer));
    std::visit([&](auto& body) { start(world, entity, body); }, entity.body);
    entity.pace.start(world.tick);
    book_turn(world, entity);
    if (world.status == Status::running) world.emit(event::Spawned{std::make_shared<Entity>(entity)});
  }
}

int update(World& world, Entity& entity) {
  return std::visit([&](auto& body) { return update(world, entity, body); }, entity.body);
}

void rebuild_indexes(World& world) {
  for (const Entity& entity : world.arriving) claim(world, entity);
  for (const Entity& entity : world.entities) {
    claim(world, entity);
    book_turn(world, entity);
    if (entity.is_actor() && !entity.actor().ledger.factors().empty()) world.unsettled.push_back(entity.id);
  }
}

}  // namespace fray::engine
