#include "fray/engine/model/mechanisms.hpp"

#include <algorithm>

#include "fray/engine/model/pack.hpp"

namespace fray::engine {
namespace {

void take_in(Mechanisms& used, const Passives& passives) {
  for (const Modifier& modifier : passives.modifiers) {
    used.modified.add(modifier.of);
    used.redirects |= modifier.method == Method::redirect;
  }
  for (const Trigger& trigger : passives.triggers) {
    used.events.add(trigger.when);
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
  take_in_all(pack.statuses, pack.objects, pack.items, pack.actors);
  for (const auto& [name, scenario] : pack.scenarios) {
    if (scenario.passives) take_in(used, *scenario.passives);
  }

  for (const auto* abilities : {&pack.skills, &pack.items}) {
    for (const auto& [name, ability] : *abilities) used.conditions |= !ability.conditions.empty();
  }
  for (const auto& [name, prompt] : pack.prompts) {
    for (const Option& option : prompt.options) used.conditions |= !option.conditions.empty();
  }
  for (const auto& [name, script] : pack.scripts) used.conditions |= script.may_refuse;
  used.reach_far |= used.conditions || used.aura_radius || !pack.variables.empty() || !pack.zones.empty();
  return used;
}

}  // namespace fray::engine
