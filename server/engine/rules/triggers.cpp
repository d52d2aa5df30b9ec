#include "fray/engine/rules/triggers.hpp"

#include "fray/engine/rules/actors/death.hpp"
#include "fray/engine/rules/effects/applying.hpp"
#include "fray/engine/rules/formulas/evaluator.hpp"
#include "fray/engine/space/areas.hpp"

namespace fray::engine {
namespace {

bool has_other_party(When when) { return when >= When::hit && when <= When::death; }

// Poison and its like follow from time passing, and so cannot be links of a chain.
bool is_a_reaction(const Trigger& trigger) { return trigger.cause != Cause::status || trigger.when < When::expire; }

Use use_of_trigger(const World& world, const DueTrigger& due, const Entity& owner, const Entity* other) {
  const auto& [trigger, holding] = due;
  Use use{{trigger->cause, owner.id}, owner.at, owner.at};
  use.per_stack = trigger->per_stack;
  if (holding.owner == Owner::status || holding.owner == Owner::item || holding.owner == Owner::terrain)
    use.source.what = holding.what;
  if (trigger->cause == Cause::status && world.find(holding.giver) != nullptr) use.source.by = holding.giver;
  if (holding.owner == Owner::scenario || holding.owner == Owner::terrain)
    use.stand_in = std::exchange(use.source.by, EntityId::none);

  if (owner.id == EntityId::none) {
    Effort effort = 0;
    use.targets = everyone_on(world, effort, Side::all, owner);
    return use;
  }
  const bool is_at_owner = trigger->cause == Cause::hook || (other == nullptr && !has_other_party(trigger->when));
  const Entity* target = is_at_owner ? &owner : other;
  if (target != nullptr && target->is_actor()) {
    use.aim = target->at;
    use.targets.push_back({target->id});
  }
  return use;
}

}  // namespace

std::vector<DueTrigger> triggers_of(const World& world, const Entity& owner, When when) {
  std::vector<DueTrigger> due;
  each_holding(world, owner, [&](const Holding& holding) {
    if (holding.owner == Owner::scenario && when >= When::round_start) return;
    for (const Trigger& trigger : holding.passives->triggers) {
      if (trigger.when == when) due.push_back({&trigger, holding});
    }
  });
  return due;
}

void run_trigger(World& world, const DueTrigger& due, const Entity& owner, const Entity* other,
                 const Occasion& occasion) {
  const Trigger& trigger = *due.trigger;
  if (!passes_filter(trigger.tag, occasion.source.what)) return;
  Use use = use_of_trigger(world, due, owner, other);
  use.occasion = due.holding.own(occasion, owner);
  if (trigger.condition && !holds_for(world, *trigger.condition, use)) return;
  if (!is_a_reaction(trigger)) return apply_effects(world, trigger.effects, use);
  world.react([&] { apply_effects(world, trigger.effects, use); });
}

void run_triggers(World& world, When when, const Entity& owner, const Entity* other, const Occasion& occasion) {
  for (const DueTrigger& due : triggers_of(world, owner, when)) {
    if (when >= When::turn_start && owner.is_actor() && !owner.alive()) return;
    run_trigger(world, due, owner, other, occasion);
  }
}

void set_off_for_all(World& world, When when) {
  if (!world.pack().uses.events.has(when)) return;
  world.usage = {};
  world.effort() += effort_of::actor_turn;
  const Entity none = nobody();
  if (const Passives* passives = world.scenario().passives.get()) {
    for (const Trigger& trigger : passives->triggers) {
      if (trigger.when == when) run_trigger(world, {&trigger, {passives, Owner::scenario}}, none, nullptr, {});
    }
  }
  for (const Target& actor : everyone_on(world, world.effort(), Side::all, none)) {
    world.usage = {};
    run_triggers(world, when, std::as_const(world).get(actor.id), nullptr, {});
  }
  settle_ledgers(world);
}

}  // namespace fray::engine
