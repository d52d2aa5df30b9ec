#include "fray/engine/world/pools.hpp"

#include "fray/engine/model/heap.hpp"
#include "fray/engine/model/stats.hpp"

namespace fray::engine {

void Pools::add(const Entity& entity) {
  if (pool_id(entity) == EntityId::none) return;
  pools_[pool_id(entity)].members.push_back(entity.id);
  note_statuses(entity);
}

void Pools::drop(const Entity& entity) { pools_.erase(pool_id(entity)); }

void Pools::note_statuses(const Entity& entity) {
  if (pool_id(entity) == EntityId::none) return;
  std::set<EntityId>& invincible = pools_.at(pool_id(entity)).invincible;
  if (bears(entity.actor(), &StatusKind::invincible)) {
    invincible.insert(entity.id);
  } else {
    invincible.erase(entity.id);
  }
}

std::size_t Pools::bytes() const {
  std::size_t bytes = tree_bytes(pools_);
  for (const auto& [id, pool] : pools_) bytes += list_bytes(pool.members) + tree_bytes(pool.invincible);
  return bytes;
}

}  // namespace fray::engine
