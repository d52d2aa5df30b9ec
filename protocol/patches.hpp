// Generated from protocol/wire.schema.json by ./dev generate. Do not edit.
// clang-format off
#pragma once

#include "fray/protocol/events.hpp"

// Each replaces the fields that an event has, and leaves the others.
namespace fray::protocol {

inline void apply_patch(Entity& target, const event::Changed& patch) {
  const auto replace = [](auto& field, const auto& value) {
    if (value) field = *value;
  };
  replace(target.hp, patch.hp);
  replace(target.max_hp, patch.max_hp);
  replace(target.alive, patch.alive);
  replace(target.ledger, patch.ledger);
  replace(target.speed, patch.speed);
  replace(target.statuses, patch.statuses);
  replace(target.windups, patch.windups);
  replace(target.zones, patch.zones);
  replace(target.variables, patch.variables);
  replace(target.skills, patch.skills);
  replace(target.cooldowns, patch.cooldowns);
  replace(target.active, patch.active);
  replace(target.items, patch.items);
  replace(target.stats, patch.stats);
  replace(target.resources, patch.resources);
  replace(target.level, patch.level);
  replace(target.experience, patch.experience);
  replace(target.next_level, patch.next_level);
  replace(target.kills, patch.kills);
  replace(target.prompts, patch.prompts);
  replace(target.reserve, patch.reserve);
}

}  // namespace fray::protocol
