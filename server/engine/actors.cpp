#include "fray/engine/actors.hpp"

#include "fray/engine/actions.hpp"

namespace fray::engine {
namespace {

void count(Census& census, const Entity& entity, int change) {
  int& members = census.by_team.at(number_of(entity.team));
  if (members == 0 || members + change == 0) census.teams += change;
  members += change;
  if (entity.seat) census.seated += change;
}

}  // namespace

Entity make_actor(const Spawn& spawn, DeathRule death) {
  const ActorKind& kind = *spawn.kind;
  return {.team = spawn.team,
          .seat = spawn.seat,
          .at = spawn.at,
          .pace = {.speed = kind.speed, .energy = spawn.energy},
          .body = Actor{.kind = &kind, .ledger = Ledger({spawn.hp, kind.max_hp}, death)}};
}

void claim_place(World& world, const Entity& entity, const Actor& actor) {
  if (!actor.ledger.alive()) return;
  require(world.is_free(entity.at), "living actors stand on the floor and never overlap");
  world.occupants[entity.at] = entity.id;
  count(world.census, entity, +1);
}

void give_up_place(World& world, const Entity& entity) {
  world.occupants[entity.at] = EntityId::none;
  count(world.census, entity, -1);
}

void move_to(World& world, Entity& entity, Cell to) {
  require(world.is_free(to), "an actor moves to a free cell");
  world.occupants[entity.at] = EntityId::none;
  world.occupants[to] = entity.id;
  entity.previous = std::exchange(entity.at, to);
  world.emit(event::Moved{entity.id, entity.previous, to});
}

void start(World& /*world*/, Entity& /*entity*/, Actor& actor) {
  for (const Ability* skill : actor.kind->skills) actor.slots.push_back({.skill = skill});
  actor.items = actor.kind->items;
}

int update(World& world, Entity& entity, Actor& actor) {
  const Action action = actor.kind->ai(world, entity, world.roller(entity));
  if (check(world, entity, action)) return standard_cost;
  return perform(world, entity, action);
}

void finish(World& world, Entity& entity, Actor& actor) {
  if (actor.ledger.alive()) give_up_place(world, entity);
}

}  // namespace fray::engine
