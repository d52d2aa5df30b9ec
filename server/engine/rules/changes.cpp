#include "fray/engine/rules/changes.hpp"

#include <algorithm>
#include <map>

namespace fray::engine {
namespace {

// Each pool is gone through once, however many changes its ledger had.
void note_pool_mates(World& world) {
  // For each pool, the member that needs no note because all the changes were to it, if there is one.
  std::map<EntityId, EntityId> left_out;
  std::erase_if(world.step.changes, [&](const event::Changed& change) {
    if (change.aspects != aspect::health_of_pool_mates) return false;
    if (const Entity* holder = world.find(change.id)) {
      EntityId& member = left_out.try_emplace(holder->actor().pool, change.id).first->second;
      if (member != change.id) member = EntityId::none;
    }
    return true;
  });
  for (const auto& [pool, skipped] : left_out) {
    for (const EntityId id : world.indexes.pools.members(pool)) {
      if (id != skipped) world.step.changes.push_back({id, aspect::health});
    }
  }
}

}  // namespace

void tell_changes(World& world) {
  if (const auto audience = std::exchange(world.step.variables_changed, {}))
    world.emit(event::VariablesChanged{}, *audience);
  if (world.step.changes.empty()) return;
  note_pool_mates(world);
  std::ranges::sort(world.step.changes, {}, &event::Changed::id);
  for (auto change = world.step.changes.begin(); change != world.step.changes.end();) {
    event::Changed all{change->id, 0};
    for (; change != world.step.changes.end() && change->id == all.id; ++change) all.aspects |= change->aspects;
    const Entity* entity = world.find(all.id);
    if (entity == nullptr) continue;
    const Teams own = (all.aspects & ~aspect::secret) != 0 ? only(entity->team) : 0;
    world.emit(all, entity->seen_by & ((all.aspects & aspect::outward) != 0 ? everyone : own));
  }
  world.step.changes.clear();
}

}  // namespace fray::engine
