#pragma once

#include <algorithm>
#include <vector>

#include "fray/engine/rules/holdings.hpp"

// What a pack ties to events. When something happens to an entity, its triggers for that are listed, in the order of
// holdings.hpp, and then each runs to its end, with all that it sets off, before the next. One that is gained meanwhile
// does not run, and one that is lost still does. `World::react` bounds the depth and the number.
namespace fray::engine {

struct DueTrigger {
  const Trigger* trigger = nullptr;
  Holding holding;
};

std::vector<DueTrigger> triggers_of(const World& world, const Entity& owner, When when);
// `other` is the other party, for an event that has one.
void run_trigger(World& world, const DueTrigger& due, const Entity& owner, const Entity* other,
                 const Occasion& occasion);
void run_triggers(World& world, When when, const Entity& owner, const Entity* other, const Occasion& occasion);

inline void set_off(World& world, When when, const Entity& owner, const Entity* other = nullptr,
                    const Occasion& occasion = {}) {
  if (world.pack().uses.events.has(when)) run_triggers(world, when, owner, other, occasion);
}

// For what happens to the whole match: first the scenario's triggers, once, and then each living actor's, in id order.
void set_off_for_all(World& world, When when);

inline bool has_trigger(const Passives& passives, When when) {
  return std::ranges::count(passives.triggers, when, &Trigger::when) > 0;
}

inline bool has_trigger(const World& world, const Entity& owner, When when) {
  return world.pack().uses.events.has(when) && !triggers_of(world, owner, when).empty();
}

}  // namespace fray::engine
