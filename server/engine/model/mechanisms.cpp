#include "fray/engine/model/mechanisms.hpp"

#include <algorithm>

#include "fray/engine/model/pack.hpp"

namespace fray::engine {
namespace {

void take_in(Mechanisms& used, const Effects& effects) {
  for (const Clause& clause : effects) used.changing_terrain |= clause.effect->changes_terrain();
}

void take_in(Mechanisms& used, const Passives& passives) {
  for (const Modifier& modifier : passives.modifiers) {
    used.modified.add(modifier.of);
    used.redirects |= modifier.method == Method::redirect;
  }
  for (const Trigger& trigger : passives.triggers) {
    used.events.add(trigger.when);
    take_in(used, trigger.effects);
    used.reach_far |= !trigger.per_stack && trigger.cause != Cause::hook;
  }
  used.conditions |= !passives.restrictions.empty();
  if (passives.aura) used.aura_radius = std::max(used.aura_radius.value_or(0), passives.aura->radius.value_or(0));
}

}  // namespace

Mechanisms mechanisms_of(const Pack& pack) {
  Mechanisms used;
  const auto take_in_all = [&](const auto&... catalogs) {
    (std::ranges::for_each(catalogs, [&](const auto& named) { take_in(used, named.second.passives); }), ...);
  };
  take_in_all(pack.statuses, pack.objects, pack.items, pack.actors, pack.terrain);
  for (const auto& [name, kind] : pack.terrain) {
    used.terrain_costs |= kind.cost > 1 || kind.acts_on_entry();
    used.terrain_that_hides |= blocks_sight(kind.tile) && !blocks_shots(kind.tile);
    // A script may have the effect too.
    used.changing_terrain |= !pack.scripts.empty();
  }
  for (const auto& [name, object] : pack.objects) {
    take_in(used, object.on_hit);
    take_in(used, object.on_expire);
  }
  for (const auto& [name, scenario] : pack.scenarios) {
    if (scenario.passives) take_in(used, *scenario.passives);
  }

  for (const auto* abilities : {&pack.skills, &pack.items}) {
    for (const auto& [name, ability] : *abilities) {
      used.conditions |= !ability.conditions.empty();
      take_in(used, ability.effects);
    }
  }
  for (const auto& [name, prompt] : pack.prompts) {
    used.required_prompts |= prompt.is_required;
    for (const Option& option : prompt.options) {
      used.conditions |= !option.conditions.empty();
      take_in(used, option.effects);
    }
  }
  for (const auto& [name, script] : pack.scripts) used.conditions |= script.may_refuse;
  used.reach_far |= used.conditions || used.aura_radius || !pack.variables.empty() || !pack.zones.empty() ||
                    !pack.terrain.empty() || used.changing_terrain || used.required_prompts;
  return used;
}

}  // namespace fray::engine
