#include "fray/engine/rules/life_cycle.hpp"

#include <functional>

#include "fray/engine/rules/actors/body.hpp"
#include "fray/engine/rules/bookings.hpp"
#include "fray/engine/rules/hooks.hpp"
#include "fray/engine/rules/objects/objects.hpp"
#include "fray/engine/space/fog.hpp"

namespace fray::engine {
namespace {

bool is_indexed_by_cell(const World& world, const Entity& entity) {
  return world.has_fog() || std::holds_alternative<Pickup>(entity.body);
}

void add_to_indexes(World& world, const Entity& entity) {
  if (is_indexed_by_cell(world, entity)) world.indexes.by_cell.add(entity);
  world.indexes.pools.add(entity);
}

void drop_from_indexes(World& world, const Entity& entity) {
  if (is_indexed_by_cell(world, entity)) world.indexes.by_cell.drop(entity);
  world.indexes.pools.drop(entity);
}

void note_leaver(World& world, EntityId id) {
  world.indexes.first_leaver = std::min(world.indexes.first_leaver.value_or(id), id);
}

// These two return the teams whose eyes have changed.
Teams leave(World& world) {
  if (!world.indexes.first_leaver) return 0;
  std::vector<Entity>& entities = world.entities;
  const std::ptrdiff_t first = &world.get(*std::exchange(world.indexes.first_leaver, {})) - entities.data();
  Teams teams = 0;
  bool is_any_seated = false;
  for (Entity& entity : std::span(entities).subspan(first)) {
    if (!entity.leaving) continue;
    std::visit([&](auto& body) { finish(world, entity, body); }, entity.body);
    drop_from_indexes(world, entity);
    world.emit(event::Removed{{entity.id}}, entity.seen_by);
    if (entity.alive()) teams |= only(entity.team);
    is_any_seated |= entity.seat.has_value();
  }
  if (is_any_seated) {
    for (SeatState& seat : world.seats) std::erase_if(seat.actors, [&](EntityId id) { return world.get(id).leaving; });
  }
  entities.erase(std::remove_if(entities.begin() + first, entities.end(), std::mem_fn(&Entity::leaving)),
                 entities.end());
  world.indexes.by_team.update(entities, first);
  return teams;
}

Teams join(World& world) {
  const std::size_t first = world.entities.size();
  if (first == 0) world.entities.reserve(world.arriving.size());
  Teams teams = 0;
  for (Entity& newcomer : std::exchange(world.arriving, {})) {
    Entity& entity = world.entities.emplace_back(std::move(newcomer));
    std::visit([&](auto& body) { start(world, entity, body); }, entity.body);
    entity.pace.start(world.tick);
    book_turn(world, entity);
    // A tick later, so that entities which spawn their like on starting cannot stop time.
    if (!hooks_of(entity).on_start.empty()) entity.starts = world.tick + 1;
    book_start(world, entity);
    add_to_indexes(world, entity);
    introduce(world, entity);
    if (entity.alive()) teams |= only(entity.team);
    if (world.phase == Phase::running) world.emit(event::Spawned{{std::make_shared<Entity>(entity)}}, entity.seen_by);
  }
  world.indexes.by_team.update(world.entities, first);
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
  entity.leaving = true;
  note_leaver(world, entity.id);
}

void join_and_leave(World& world) {
  Teams teams = leave(world);
  teams |= join(world);
  for (const Knowledge& knowledge : world.knowledge) {
    if ((teams & only(knowledge.team)) != 0) look_around(world, knowledge.team);
  }
}

void rebuild_indexes(World& world) {
  for (const Cell door : world.opened_doors) world.terrain.tiles.set(door, Tile::open_door);
  world.indexes.by_team.update(world.entities, 0);
  for (const Entity& entity : world.arriving) {
    if (entity.alive()) claim_place(world, entity);
  }
  for (const Entity& entity : world.entities) {
    if (entity.leaving) note_leaver(world, entity.id);
    add_to_indexes(world, entity);
    book_turn(world, entity);
    book_start(world, entity);
    if (!entity.is_actor()) continue;
    const Actor& actor = entity.actor();
    if (entity.alive()) claim_place(world, entity);
    if (!entity.alive() && actor.vital) world.indexes.census.count_vital_dead(entity.team, +1);

    for (const Windup& windup : actor.windups) book_windup(world, entity, windup);
  }
}

}  // namespace fray::engine
