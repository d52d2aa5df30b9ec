#include "fray/engine/rules/actors/belongings.hpp"

#include "fray/engine/model/stats.hpp"
#include "fray/engine/rules/effects/applying.hpp"
#include "fray/engine/rules/formulas/evaluator.hpp"

namespace fray::engine {

int capacity_for(const World& world, const Entity& entity, const Resource& resource) {
  return resource.max ? estimating(world).amount(*resource.max, {entity, entity}) : limits::hp;
}

int regen_of(const World& world, const Entity& entity, const Resource& resource) {
  return estimating(world).amount(resource.regen, {entity, entity});
}

void gain(World& world, Entity& entity, const Resource& resource, Hp amount) {
  Tally<Resource>& resources = entity.actor().resources;
  const std::optional<int> before = find_count(resources, resource);
  if (!before) return;
  const int after = std::min(std::max(*before + amount, 0), capacity_for(world, entity, resource));
  if (after == *before) return;
  entry_for(resources, resource) = after;
  world.note(entity, aspect::resources);
}

void pay(World& world, Entity& entity, const Tally<Resource>& price) {
  for (const auto& [resource, count] : price) gain(world, entity, *resource, -count);
}

void drop_forgotten_skills(World& world, Entity& entity) {
  Actor& actor = entity.actor();
  for (auto slot = static_cast<int>(actor.slots.size()) - 1; slot >= 0; --slot) {
    if (!actor.slots[slot].is_forgotten) continue;
    if (std::erase_if(actor.windups, [&](const Windup& windup) { return windup.slot == slot; }) > 0)
      world.emit(event::Interrupted{{entity.id, slot, actor.slots[slot].skill}}, entity.seen_by);
    actor.slots.erase(actor.slots.begin() + slot);
    for (Windup& windup : actor.windups) windup.slot -= windup.slot > slot ? 1 : 0;
    world.note(entity, aspect::skills | aspect::readiness | aspect::windups);
    if (!entity.seat) continue;
    // They name slots that have moved.
    withdraw_queued(world, *entity.seat, ActionKind::cast);
    if (std::optional<Action>& held = world[*entity.seat].held; held && !held->slots.empty()) {
      held.reset();
      world.emit(event::OrdersChanged{*entity.seat}, only(entity.team));
    }
  }
}

void gain_experience(World& world, Entity& entity, int experience) {
  if (experience == 0) return;
  Actor& actor = entity.actor();
  const int old_level = level_of(actor);
  actor.experience = as_amount(actor.experience + experience);
  world.note(entity, aspect::growth);
  const int new_level = level_of(actor);
  for (int level = old_level + 1; level <= new_level; ++level) {
    world.emit(event::LevelledUp{entity.id, level}, entity.seen_by & only(entity.team));
    apply_effects(world, actor.kind->levels[level - 2].effects, on_self(entity, Cause::level));
  }
}

}  // namespace fray::engine
