#include "fray/engine/rules/auras.hpp"

#include <algorithm>
#include <utility>

#include "fray/engine/rules/actors/statuses.hpp"
#include "fray/engine/rules/effects/unseen.hpp"
#include "fray/engine/rules/holdings.hpp"
#include "fray/engine/space/floors.hpp"

namespace fray::engine {
namespace {

bool has_auras(const World& world) { return world.pack().uses.aura_radius.has_value(); }
bool is_far(const World& world, const Aura& aura) { return !aura.radius || !world.has_map(); }

void each_aura(const World& world, const Entity& holder, auto&& visit) {
  each_holding(world, holder, [&](const Holding& holding) {
    if (holding.passives->aura) visit(*holding.passives->aura);
  });
}

// Adds the living actors whom the pack's largest radius may take in. It looks at whichever are fewer: the cells, or the
// battle's entities.
void add_actors_near(const World& world, const Box& box, std::vector<EntityId>& ids) {
  const int radius = *world.pack().uses.aura_radius;
  const Box reach{box.at - Cell{radius, radius}, {box.size.width + (2 * radius), box.size.height + (2 * radius)}};
  if (world.has_map() && std::ptrdiff_t{reach.size.width} * reach.size.height < std::ssize(world.entities)) {
    return reach.each_cell([&](Cell cell) {
      if (const Entity* other = world.actor_at(cell)) ids.push_back(other->id);
    });
  }
  world.each_actor(world.has_map() ? everyone : 0, [&](const Entity& other) {
    if (other.alive() && steps(gap(box, other.box())) <= radius) ids.push_back(other.id);
  });
}

void put_in_order(std::vector<EntityId>& ids) {
  std::ranges::sort(ids);
  ids.erase(std::ranges::unique(ids).begin(), ids.end());
}

bool reaches(const World& world, const Aura& aura, const Entity& holder, const Entity& other) {
  if (!on_side(aura.affects, holder, other)) return false;
  return is_far(world, aura) || (on_same_floor(world, holder.at, other.at) &&
                                 world.compass().is_within(gap(holder.box(), other.box()), *aura.radius));
}

// One for each kind of status, from its holder with the lowest id, and with a stack for each if it stacks.
std::vector<StatusInstance> statuses_due(const World& world, const Entity& bearer) {
  std::vector<StatusInstance> due;
  if (!bearer.alive()) return due;
  std::vector<EntityId> holders(world.indexes.far_auras.begin(), world.indexes.far_auras.end());
  add_actors_near(world, bearer.box(), holders);
  put_in_order(holders);
  for (const EntityId id : holders) {
    const Entity* holder = world.find(id);
    if (holder == nullptr || !holder->alive()) continue;
    each_aura(world, *holder, [&](const Aura& aura) {
      if (!reaches(world, aura, *holder, bearer)) return;
      const auto same = std::ranges::find(due, aura.status, &StatusInstance::kind);
      if (same == due.end()) {
        due.push_back({.kind = aura.status, .by = id, .is_of_aura = true});
      } else if (aura.status->stacking == Stacking::stack) {
        same->stacks = std::min(same->stacks + 1, aura.status->max_stacks);
      }
    });
  }
  return due;
}

void update_all(World& world, std::vector<EntityId> ids, const Entity& holder) {
  put_in_order(ids);
  for (const EntityId id : ids) {
    if (id != holder.id) update_auras_on(world, id);
  }
}

}  // namespace

bool bears_an_unknown_aura(const World& world, const Entity& bearer) {
  const std::vector<StatusInstance>& statuses = bearer.actor().statuses;
  if (std::ranges::none_of(statuses, &StatusInstance::is_of_aura)) return false;
  const std::vector<StatusInstance> due = statuses_due(world, bearer);
  return std::ranges::any_of(statuses, [&](const StatusInstance& status) {
    const auto known = std::ranges::find(due, status.kind, &StatusInstance::kind);
    return status.is_of_aura && (known == due.end() || known->stacks != status.stacks);
  });
}

void index_auras(World& world, const Entity& entity) {
  if (!has_auras(world)) return;
  each_aura(world, entity, [&](const Aura& aura) {
    if (is_far(world, aura)) world.indexes.far_auras.insert(entity.id);
  });
}

void update_auras_on(World& world, EntityId id) {
  if (!has_auras(world)) return;
  world.effort() += effort_of::object_turn;
  const Entity& bearer = std::as_const(world).get(id);
  keep_aura_statuses(world, bearer, statuses_due(world, bearer));
}

void update_auras_of(World& world, const Entity& holder) {
  if (!has_auras(world)) return;
  index_auras(world, holder);
  each_aura(world, holder, [&](const Aura& aura) { note_reach(world, holder, aura.affects); });
  std::vector<EntityId> ids;
  if (world.indexes.far_auras.contains(holder.id)) {
    world.each_actor(everyone, [&](const Entity& other) {
      if (other.alive()) ids.push_back(other.id);
    });
    world.indexes.far_auras.erase(holder.id);
    index_auras(world, holder);
  } else {
    add_actors_near(world, holder.box(), ids);
  }
  update_all(world, std::move(ids), holder);
}

void update_auras(World& world, const Entity& entity) {
  update_auras_of(world, entity);
  update_auras_on(world, entity.id);
}

void update_auras_after_move(World& world, const Entity& mover) {
  if (!has_auras(world)) return;
  update_auras_on(world, mover.id);
  bool has_near_aura = false;
  each_aura(world, mover, [&](const Aura& aura) {
    if (is_far(world, aura)) return;
    has_near_aura = true;
    note_reach(world, mover, aura.affects);
  });
  if (!has_near_aura) return;
  std::vector<EntityId> ids;
  add_actors_near(world, {mover.previous, mover.size}, ids);
  add_actors_near(world, mover.box(), ids);
  update_all(world, std::move(ids), mover);
}

}  // namespace fray::engine
