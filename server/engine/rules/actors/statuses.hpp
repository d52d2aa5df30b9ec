#pragma once

#include <functional>

#include "fray/engine/world/world.hpp"

namespace fray::engine {

struct NewStatus {
  const StatusKind& kind;
  std::optional<int> turns;
  int stacks = 1;
};

void add_status(World& world, Entity& giver, Entity& bearer, const NewStatus& added);
// Traits stay.
void end_statuses(World& world, Entity& bearer, const std::function<bool(const StatusInstance&)>& ends);

// Brings speed, maximum HP, resources and scaled factors in line with a change of stats or statuses.
void apply_stat_change(World& world, Entity& entity, const Source& source);

// Takes what it can of that damage from the bearer's shields, oldest first.
Hp absorb(World& world, Entity& bearer, Hp damage);
void end_spent_shields(World& world, Entity& bearer);

void react(World& world, Entity& bearer, Effects StatusKind::* trigger, Entity* other, Hp dealt);
// The statuses end first, so that one which revives its bearer does so once.
void react_to_death(World& world, Entity& bearer, Entity* killer, Hp dealt);

// At the start and at the close of the bearer's turn.
void pulse_statuses(World& world, Entity& bearer);
void count_down_statuses(World& world, Entity& bearer);

}  // namespace fray::engine
