#include "fray/engine/rules/actors/reserve.hpp"

#include "fray/engine/rules/actions/casting.hpp"
#include "fray/engine/rules/actors/body.hpp"
#include "fray/engine/rules/auras.hpp"
#include "fray/engine/rules/bookings.hpp"
#include "fray/engine/rules/effects/unseen.hpp"
#include "fray/engine/rules/triggers.hpp"
#include "fray/engine/space/fog.hpp"
#include "fray/engine/space/room.hpp"

namespace fray::engine {
namespace {

void show_change_of_place(World& world, Entity& entity) {
  // What a rival has seen come or go cannot be taken back.
  world.step.action.touched_unseen = true;
  world.note(entity, aspect::reserve);
  update_watchers(world, entity);
  look_around(world, entity.team);
  update_auras(world, entity);
}

}  // namespace

std::vector<EntityId> reserve_of(const World& world, const Entity& entity) {
  std::vector<EntityId> ids;
  world.each_actor(only(entity.team), [&](const Entity& other) {
    if (other.in_reserve() && !other.leaving && other.seat == entity.seat && other.id != entity.id)
      ids.push_back(other.id);
  });
  return ids;
}

const Entity* first_in_reserve(const World& world, const Entity& entity) {
  const std::vector<EntityId> ids = reserve_of(world, entity);
  return ids.empty() ? nullptr : &world.get(ids.front());
}

void take_off_the_field(World& world, Entity& entity) {
  interrupt(world, entity);
  if (!entity.leaving) world.emit(event::Reserved{{entity.id}}, entity.seen_by);
  give_up_place(world, entity);
  entity.pace.stop(world.tick_for(entity));
  entity.starts = never;
  world.note_hindered(entity.id);
  entity.actor().in_reserve = true;
  show_change_of_place(world, entity);
}

void send_to_reserve(World& world, Entity& entity) {
  const Actor& actor = entity.actor();
  if (entity.alive() && !entity.leaving && actor.ledger.hp() > 0 && actor.pool == EntityId::none)
    take_off_the_field(world, entity);
}

bool deploy_from_reserve(World& world, Entity& entity, Cell near) {
  if (world.has_map()) {
    const std::optional<Cell> place = room_near(world, world.effort(), {near, entity.size});
    if (!place) return false;
    if (*place != entity.at) move_to(world, entity, *place);
  }
  entity.actor().in_reserve = false;
  claim_place(world, entity);
  entity.pace.energy = standard_cost - 1;
  start_pace(world, entity);
  show_change_of_place(world, entity);
  world.emit(event::Deployed{{entity.id}}, entity.seen_by);
  set_off(world, When::appear, entity);
  if (world.has_map() && entity.alive()) set_off(world, When::enter_cell, entity);
  return true;
}

}  // namespace fray::engine
