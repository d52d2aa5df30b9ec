#include "fray/engine/rules/actors/health.hpp"

#include "fray/engine/model/stats.hpp"
#include "fray/engine/rules/actors/body.hpp"
#include "fray/engine/rules/auras.hpp"
#include "fray/engine/rules/bookings.hpp"
#include "fray/engine/space/fog.hpp"
#include "fray/engine/space/room.hpp"

namespace fray::engine {
namespace {

void note_for_pool(World& world, const Entity& holder) {
  if (holder.actor().pool != EntityId::none) world.note(holder, aspect::health_of_pool_mates);
}

void fall(World& world, Entity& holder) {
  for (Entity* member : pool_of(world, holder)) {
    // A ledger that is folded again can fall to 0 after its holder has left the field.
    if (!std::exchange(member->actor().in_reserve, false)) {
      give_up_place(world, *member);
    } else {
      world.note(*member, aspect::reserve);
      update_watchers(world, *member);
    }
    if (member->actor().vital) world.indexes.census.count_vital_dead(member->team, +1);
    member->pace.stop(world.tick_for(*member));
    world.note_hindered(member->id);
    world.emit(event::Died{{member->id}}, member->seen_by);
  }
  look_around(world, holder.team);
  if (!world.pack().uses.aura_radius) return;
  for (const Entity* member : pool_of(world, holder)) update_auras_of(world, *member);
}

}  // namespace

std::vector<Entity*> pool_of(World& world, Entity& entity) {
  const EntityId pool = entity.actor().pool;
  if (pool == EntityId::none) return {&entity};
  std::vector<Entity*> members;
  for (const EntityId id : world.indexes.pools.members(pool)) members.push_back(&world.get(id));
  return members;
}

Ledger& ledger_to_change(World& world, Entity& entity) {
  Ledger& ledger = entity.actor().ledger;
  // In a world that is new, restored or copied, a pool's members have equal ledgers that are not yet one.
  if (entity.actor().pool != EntityId::none && !ledger.is_shared()) {
    for (Entity* member : pool_of(world, entity)) ledger.share_with(member->actor().ledger);
  }
  return ledger;
}

void update_invincibility(World& world, Entity& entity) {
  const EntityId pool = entity.actor().pool;
  world.indexes.pools.note_statuses(entity);
  ledger_to_change(world, entity)
      .set_invincible(pool == EntityId::none ? bears(entity.actor(), &StatusKind::invincible)
                                             : world.indexes.pools.is_any_invincible(pool));
}

Hp add_factor(World& world, Entity& target, Factor factor) {
  Ledger& ledger = ledger_to_change(world, target);
  const EntityId pool = target.actor().pool;
  // Under loose turns its earlier factors may be of a turn that stays open for long.
  if (ledger.factors().empty() || world.has_loose_turns())
    world.unsettled.push_back(pool != EntityId::none ? pool : target.id);
  factor.source_seen_by = id_if_seen(world.find(factor.source.by)).audience;
  const bool was_alive = ledger.alive();
  const Factor& added = ledger.add(std::move(factor));
  const Hp applied = added.applied;
  world.emit(event::HpChanged{target.id, added, ledger.max_hp()}, target.seen_by);
  note_for_pool(world, target);
  if (was_alive && !ledger.alive()) fall(world, target);
  return applied;
}

void publish_ledger(World& world, Entity& entity) {
  world.note(entity, aspect::health);
  note_for_pool(world, entity);
}

void revive(World& world, const Entity& user, Entity& target, Factor factor) {
  if (target.alive() || target.leaving || factor.blocked) return;
  if (has_resigned(world, target)) return;
  // Each takes its place before the next looks for one. If there is no room for all, none comes back.
  std::vector<Entity*> risen;
  const std::vector<Entity*> members = pool_of(world, target);
  for (Entity* member : members) {
    const std::optional<Cell> place = room_near(world, world.effort(), member->box());
    if (!place) break;
    if (*place != member->at) move_to(world, *member, *place);
    claim_place(world, *risen.emplace_back(member));
  }
  if (risen.size() < members.size()) {
    for (const Entity* member : risen) give_up_place(world, *member);
    return tell_of_no_room(world, user.id != EntityId::none ? user : target);
  }
  add_factor(world, target, std::move(factor));
  for (Entity* member : members) {
    if (member->actor().vital) world.indexes.census.count_vital_dead(member->team, -1);
    start_pace(world, *member);
    world.emit(event::Revived{{member->id}}, member->seen_by);
  }
  look_around(world, target.team);
  for (const Entity* member : members) update_auras(world, *member);
}

bool settle(World& world, Entity& entity) {
  Ledger& ledger = ledger_to_change(world, entity);
  if (ledger.factors().empty()) return false;
  const bool was_alive = ledger.alive();
  ledger.settle();
  world.emit(event::Settled{{entity.id}}, entity.seen_by);
  note_for_pool(world, entity);
  if (was_alive == ledger.alive()) return false;
  fall(world, entity);
  return true;
}

}  // namespace fray::engine
