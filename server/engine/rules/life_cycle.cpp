#include "fray/engine/rules/life_cycle.hpp"

#include <functional>

#include "fray/engine/rules/actors/body.hpp"
#include "fray/engine/rules/actors/death.hpp"
#include "fray/engine/rules/auras.hpp"
#include "fray/engine/rules/bookings.hpp"
#include "fray/engine/rules/objects/objects.hpp"
#include "fray/engine/rules/triggers.hpp"
#include "fray/engine/space/fog.hpp"

namespace fray::engine {
namespace {

bool is_indexed_by_cell(const World& world, const Entity& entity) {
  return world.has_fog() || std::holds_alternative<Pickup>(entity.body);
}

void add_to_indexes(World& world, const Entity& entity) {
  if (is_indexed_by_cell(world, entity)) world.indexes.by_cell.add(entity);
  world.indexes.pools.add(entity);
  index_auras(world, entity);
}

void drop_from_indexes(World& world, const Entity& entity) {
  if (is_indexed_by_cell(world, entity)) world.indexes.by_cell.drop(entity);
  world.indexes.pools.drop(entity);
}

void note_leaver(World& world, EntityId id) {
  world.indexes.first_leaver = std::min(world.indexes.first_leaver.value_or(id), id);
}

// Under loose turns, others' open turns may outlast it.
void forget_in_open_turns(World& world, EntityId id) {
  for (SeatClock& clock : world.clocks) {
    std::erase(clock.unsettled, id);
    std::erase_if(clock.turn.pursuits, [&](const Pursuit& pursuit) { return pursuit.victim == id; });
  }
}

// These two are for the entities that are `ready`, and return the teams whose eyes have changed.
Teams leave(World& world, auto&& is_ready) {
  if (!world.indexes.first_leaver) return 0;
  std::vector<Entity>& entities = world.entities;
  const std::ptrdiff_t first = &world.get(*std::exchange(world.indexes.first_leaver, {})) - entities.data();
  const auto leaves = [&](const Entity& entity) { return entity.leaving && is_ready(entity); };
  Teams teams = 0;
  bool is_any_seated = false;
  for (Entity& entity : std::span(entities).subspan(first)) {
    if (!leaves(entity)) {
      if (entity.leaving) note_leaver(world, entity.id);
      continue;
    }
    std::visit([&](auto& body) { finish(world, entity, body); }, entity.body);
    drop_from_indexes(world, entity);
    forget_in_open_turns(world, entity.id);
    world.emit(event::Removed{{entity.id}}, entity.seen_by);
    if (entity.alive()) teams |= only(entity.team);
    is_any_seated |= entity.seat.has_value();
  }
  if (is_any_seated) {
    for (SeatState& seat : world.seats) std::erase_if(seat.actors, [&](EntityId id) { return leaves(world.get(id)); });
  }
  entities.erase(std::remove_if(entities.begin() + first, entities.end(), leaves), entities.end());
  world.indexes.by_team.update(entities, first);
  return teams;
}

Teams join(World& world, auto&& is_ready) {
  std::vector<Entity>& entities = world.entities;
  std::ptrdiff_t first = std::ssize(entities);
  if (first == 0) entities.reserve(world.arriving.size());
  Teams teams = 0;
  for (Entity& newcomer : std::exchange(world.arriving, {})) {
    if (!is_ready(newcomer)) {
      world.arriving.push_back(std::move(newcomer));
      continue;
    }
    // Under loose turns, one with a later id may have joined already.
    const bool is_last = entities.empty() || entities.back().id < newcomer.id;
    const auto place = is_last ? entities.end() : std::ranges::lower_bound(entities, newcomer.id, {}, &Entity::id);
    first = std::min(first, place - entities.begin());
    Entity& entity = *entities.insert(place, std::move(newcomer));
    std::visit([&](auto& body) { start(world, entity, body); }, entity.body);
    const Tick now = world.tick_for(entity);
    if (!entity.in_reserve()) start_pace(world, entity);
    // A tick later, so that entities which spawn their like on starting cannot stop time.
    if (!entity.in_reserve() && has_trigger(world, entity, When::appear)) entity.starts = now + 1;
    book_start(world, entity);
    add_to_indexes(world, entity);
    introduce(world, entity);
    if (entity.alive()) teams |= only(entity.team);
    if (world.phase == Phase::running) world.emit(event::Spawned{{std::make_shared<Entity>(entity)}}, entity.seen_by);
  }
  world.indexes.by_team.update(entities, first);
  return teams;
}

// For the teams of living actors who have come or gone.
void look_again(World& world, Teams teams) {
  for (const Knowledge& knowledge : world.knowledge) {
    if ((teams & only(knowledge.team)) != 0) look_around(world, knowledge.team);
  }
  if (teams == 0 || !world.pack().uses.aura_radius) return;
  world.each_actor(everyone, [&](const Entity& actor) { update_auras_on(world, actor.id); });
  // An aura may have changed a maximum of HP.
  if (!world.acting.seat) settle_ledgers(world);
}

// What a group brings or removes, it does so in its own time.
std::optional<Seat> keeper_of_news(const World& world) {
  return world.step.running && world.acting.seat ? world.acting.seat : world.step.running;
}

}  // namespace

EntityId spawn(World& world, Entity entity) {
  if (std::ssize(world.entities) + std::ssize(world.arriving) >= limits::entities) return EntityId::none;
  world.last_id = entity.id = next_id(world.last_id);
  entity.previous = entity.at;
  entity.keeper = keeper_of_news(world);
  if (entity.alive()) claim_place(world, entity);
  world.arriving.push_back(std::move(entity));
  return world.last_id;
}

void remove(World& world, Entity& entity) {
  entity.pace.stop(world.tick_for(entity));
  if (world.step.running) entity.keeper = keeper_of_news(world);
  entity.leaving = true;
  note_leaver(world, entity.id);
}

void join_and_leave(World& world) {
  const auto is_ready = [&](const Entity& entity) { return is_ready_to_join_or_leave(world, entity); };
  const Teams teams = leave(world, is_ready);
  look_again(world, teams | join(world, is_ready));
}

void join_at_once(World& world, EntityId after) {
  look_again(world, join(world, [&](const Entity& entity) { return entity.id > after && entity.id <= world.last_id; }));
}

void rebuild_indexes(World& world) {
  for (const Cell door : world.opened_doors) world.terrain.tiles.set(door, Tile::open_door);
  for (const auto& [cell, glyph] : world.changed_cells)
    world.terrain.tiles.set(cell, world.pack().tiles.with_glyph(glyph.at(0)).value());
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
    if (!actor.ledger.alive() && actor.vital) world.indexes.census.count_vital_dead(entity.team, +1);

    for (const Windup& windup : actor.windups) book_windup(world, entity, windup);
  }
}

}  // namespace fray::engine
