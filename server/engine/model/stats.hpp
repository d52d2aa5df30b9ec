#pragma once

#include "fray/engine/model/entity.hpp"

// What follows from an actor's base values and statuses.
namespace fray::engine {

int base_stat(const Actor& actor, const Stat& stat);
// With its statuses and its items in force. 0 for what is no actor.
int stat_of(const Entity& entity, const Stat& stat);
Hp max_hp_of(const Pack& pack, const Entity& entity);
int speed_of(const Pack& pack, const Entity& entity);

bool can_afford(const Actor& actor, const Tally<Resource>& price);
// From 1.
int level_of(const Actor& actor);

inline bool bears(const Actor& actor, bool StatusKind::* quality) {
  return std::ranges::any_of(actor.statuses, [&](const StatusInstance& status) { return status.kind->*quality; });
}

}  // namespace fray::engine
