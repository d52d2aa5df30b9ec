#pragma once

#include <map>
#include <set>
#include <vector>

#include "fray/engine/model/entity.hpp"

namespace fray::engine {

// The actors who share their HP. A pool's members join the battle together, and leave it together.
class Pools {
 public:
  // These three do nothing for an entity that is in no pool.
  void add(const Entity& entity);
  void drop(const Entity& entity);
  void note_statuses(const Entity& entity);

  // In id order.
  const std::vector<EntityId>& members(EntityId pool) const { return pools_.at(pool).members; }
  bool is_any_invincible(EntityId pool) const { return !pools_.at(pool).invincible.empty(); }

  std::size_t bytes() const;

 private:
  struct Pool {
    std::vector<EntityId> members;
    std::set<EntityId> invincible;
  };

  std::map<EntityId, Pool> pools_;
};

inline EntityId pool_id(const Entity& entity) { return entity.is_actor() ? entity.actor().pool : EntityId::none; }

}  // namespace fray::engine
