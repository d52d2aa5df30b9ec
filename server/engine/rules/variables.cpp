#include "fray/engine/rules/variables.hpp"

#include <utility>

#include "fray/engine/model/items.hpp"

namespace fray::engine {
namespace {

void tell_of_variable(World& world, EntityId owner, int serial, Shown shown) {
  if (owner == EntityId::none) {
    world.step.variables_changed = world.step.variables_changed.value_or(0) | audience_of(shown, no_team);
    return;
  }
  const Entity& holder = world.get(owner);
  if (serial == 0) return world.note(holder, aspect::part_of(aspect::variables, shown));
  const Zone* zone = find_item(holder.actor(), serial)->zone;
  if (zone == nullptr) return world.note(holder, shown == Shown::nobody ? aspect::secrets_of_bag : aspect::items);
  if (zone != &zone_in_use()) world.note(holder, aspect::part_of(aspect::zones, std::max(shown, zone->shown)));
}

}  // namespace

const Variables* variables_of(const World& world, EntityId owner, int serial) {
  if (owner == EntityId::none) return &world.variables;
  const Entity& entity = world.get(owner);
  if (serial == 0) return std::holds_alternative<Pickup>(entity.body) ? nullptr : &entity.variables();
  const Item* item = entity.is_actor() ? find_item(entity.actor(), serial) : nullptr;
  return item != nullptr ? &item->variables : nullptr;
}

void assign(World& world, EntityId owner, int serial, Variable variable) {
  // `get` notes the edit.
  if (owner != EntityId::none) world.get(owner);
  auto* variables = const_cast<Variables*>(variables_of(world, owner, serial));
  if (variables == nullptr) return;
  const VariableValue* old = find_value(*variables, variable.name);
  if (old != nullptr ? *old == variable.value : std::ssize(*variables) >= limits::variables) return;
  set_value(*variables, variable.name, std::move(variable.value));
  if (const VariableKind* kind = find_named(world.pack().variables, variable.name))
    tell_of_variable(world, owner, serial, kind->shown);
}

}  // namespace fray::engine
