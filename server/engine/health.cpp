#include "fray/engine/health.hpp"

#include "fray/engine/actors.hpp"

namespace fray::engine {
namespace {

void die(World& world, Entity& entity) {
  give_up_place(world, entity);
  entity.pace.stop(world.tick);
  world.emit(event::Died{entity.id});
}

}  // namespace

void add_factor(World& world, Entity& target, const Factor& factor) {
  Ledger& ledger = target.actor().ledger;
  if (ledger.factors().empty()) world.unsettled.push_back(target.id);
  const bool was_alive = ledger.alive();
  const Factor& added = ledger.add(factor);
  world.emit(event::HpChanged{target.id, added, ledger.max_hp()});
  if (was_alive && !ledger.alive()) die(world, target);
}

void settle_ledgers(World& world) {
  std::ranges::sort(world.unsettled);
  for (const EntityId id : world.unsettled) {
    Entity& entity = world.get(id);
    const bool was_alive = entity.alive();
    entity.actor().ledger.settle();
    world.emit(event::Settled{id});
    if (was_alive && !entity.alive()) die(world, entity);
  }
  world.unsettled.clear();
}

}  // namespace fray::engine
