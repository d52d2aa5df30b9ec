#include "fray/engine/life_cycle.hpp"

#include "fray/engine/actors/body.hpp"
#include "fray/engine/hooks.hpp"
#include "fray/engine/objects/objects.hpp"
#include "fray/engine/scheduler.hpp"
#include "fray/engine/sight/fog.hpp"

namespace fray::engine {
namespace {

// These two return the teams whose eyes have changed.
Teams leave(World& world) {
  if (!std::exchange(world.any_leaving, false)) return 0;
  Teams teams = 0;
  for (Entity& entity : world.entities) {
    if (!entity.leaving) continue;
    std::visit([&](auto& body) { finish(world, entity, body); }, entity.body);
    world.emit(event::Removed{{entity.id}}, entity.seen_by);
    if (entity.alive()) teams |= only(entity.team);
  }
  std::erase_if(world.entities, [](const Entity& entity) { return entity.leaving; });
  return teams;
}

Teams join(World& world) {
  Teams teams = 0;
  for (Entity& newcomer : std::exchange(world.arriving, {})) {
    Entity& entity = world.entities.emplace_back(std::move(newcomer));
    std::visit([&](auto& body) { start(world, entity, body); }, entity.body);
    entity.pace.start(world.tick);
    book_turn(world, entity);
    // A tick later, so that entities which spawn their like on starting cannot stop time.
    if (!hooks_of(entity).on_start.empty()) entity.starts = world.tick + 1;
    book_start(world, entity);
    introduce(world, entity);
    if (entity.alive()) teams |= only(entity.team);
    if (world.status == Status::running) world.emit(event::Spawned{{std::make_shared<Entity>(entity)}}, entity.seen_by);
  }
  return teams;
}

}  // namespace

EntityId spawn(World& world, Entity entity) {
  if (std::ssize(world.entities) + std::ssize(world.arriving) >= limits::entities) return EntityId::none;
  world.last_id = entity.id = next_id(world.last_id);
  entity.previous = entity.at;
  if (entity.alive()) claim_place(world, entity);
  world.arriving.push_back(std::move(entity));
  return world.last_id;
}

void remove(World& world, Entity& entity) {
  entity.pace.stop(world.tick);
  world.any_leaving = entity.leaving = true;
}

void join_and_leave(World& world) {
  Teams teams = leave(world);
  teams |= join(world);
  for (const Knowledge& knowledge : world.knowledge) {
    if ((teams & only(knowledge.team)) != 0) look_around(world, knowledge.team);
  }
}

void update(World& world, Entity& entity) {
  std::visit([&](auto& body) { update(world, entity, body); }, entity.body);
}

void rebuild_indexes(World& world) {
  world.terrain.open_doors(world.opened_doors);
  for (const Entity& entity : world.arriving) {
    if (entity.alive()) claim_place(world, entity);
  }
  for (const Entity& entity : world.entities) {
    world.any_leaving |= entity.leaving;
    book_turn(world, entity);
    book_start(world, entity);
    if (!entity.is_actor()) continue;
    const Actor& actor = entity.actor();
    if (entity.alive()) claim_place(world, entity);
    if (!entity.alive() && actor.vital) world.census.count_vital_dead(entity.team, +1);

    for (const Windup& windup : actor.windups) book_windup(world, entity, windup);
  }
}

}  // namespace fray::engine
