#pragma once

#include <functional>
#include <optional>

#include "fray/engine/world/world.hpp"

namespace fray::engine {

struct NewStatus {
  const StatusKind& kind;
  std::optional<int> turns;
  int stacks = 1;
  // In place of the kind's, and for all its stacks together.
  std::optional<Hp> shield;
};

void add_status(World& world, Entity& giver, Entity& bearer, const NewStatus& added);
// Traits stay, and so do the statuses of auras.
void end_statuses(World& world, Entity& bearer, const std::function<bool(const StatusInstance&)>& ends);
void remove_stacks(World& world, Entity& bearer, const StatusKind& kind, int stacks);
void end_spent_shields(World& world, Entity& bearer);

// Leaves the bearer with these statuses from auras, apart from the kinds that it has for another reason.
void keep_aura_statuses(World& world, const Entity& bearer, const std::vector<StatusInstance>& due);

// Brings speed, maximum HP, resources and scaled factors in line with a change of stats or statuses.
void apply_stat_change(World& world, Entity& entity, const Source& source);

// At the close of the bearer's turn.
void count_down_statuses(World& world, Entity& bearer);

}  // namespace fray::engine
