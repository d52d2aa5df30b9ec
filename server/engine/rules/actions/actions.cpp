#include "fray/engine/rules/actions/actions.hpp"

#include "fray/engine/model/items.hpp"
#include "fray/engine/model/stats.hpp"
#include "fray/engine/rules/actions/aiming.hpp"
#include "fray/engine/rules/actions/casting.hpp"
#include "fray/engine/rules/actions/conditions.hpp"
#include "fray/engine/rules/actions/equipping.hpp"
#include "fray/engine/rules/actions/handling.hpp"
#include "fray/engine/rules/actions/marching.hpp"
#include "fray/engine/rules/actions/melee.hpp"
#include "fray/engine/rules/actions/walking.hpp"

namespace fray::engine {
namespace {

Verdict check_attack(const World& world, const Entity& entity, EntityId id) {
  if (id == EntityId::none) return illegal(refusal_without_target);
  const Entity* target = find_seen(world, entity, id);
  if (target == nullptr) return illegal("you see no such actor");
  if (!hostile(entity, *target)) return illegal("that is an ally");
  if (!target->alive()) return illegal("that target is dead");
  return check_attack_range(world, entity, *target);
}

Verdict check_built_in(const World& world, Effort& effort, const Entity& entity, const Action& action) {
  switch (action.kind) {
    case ActionKind::wait:
      return {};
    case ActionKind::move:
      return action.direction ? check_step(world, entity, *action.direction) : illegal("a move needs a direction");
    case ActionKind::attack:
      return check_attack(world, entity, action.target);
    case ActionKind::march:
      return check_march(world, effort, entity, action.at);
    case ActionKind::pick_up:
      return items_under(world, entity, action.item).empty() ? illegal("there is nothing to pick up") : Verdict();
    case ActionKind::drop:
      return world.has_map() ? check_handling(item_of(entity, action)) : illegal("this battle has no map");
    case ActionKind::put:
      return check_put(entity, action);
    case ActionKind::give:
      return check_give(world, entity, action);
    case ActionKind::stairs:
      return check_stairs(world, effort, entity);
    case ActionKind::choose:
      return check_choice(world, entity.actor(), action.option);
    default:
      return illegal("that is no action of one actor");
  }
}

}  // namespace

const Item* item_of(const Entity& entity, const Action& action) {
  const ActionKind kind = action.kind;
  const bool names_one =
      kind == ActionKind::use || kind == ActionKind::drop || kind == ActionKind::put || kind == ActionKind::give;
  return names_one ? find_item(entity.actor(), action) : nullptr;
}

const Ability* ability_of(const Entity& entity, const Action& action) {
  const Actor& actor = entity.actor();
  if (action.kind == ActionKind::cast || action.kind == ActionKind::cancel) {
    return action.slot >= 0 && action.slot < std::ssize(actor.slots) ? actor.slots[action.slot].skill : nullptr;
  }
  const Item* item = item_of(entity, action);
  return item != nullptr ? item->what : nullptr;
}

Verdict check_item(const Actor& actor, const Item* item) {
  if (item == nullptr) return illegal("you have none of that item");
  if (!is_usable(*item))
    return illegal(item->what->is_usable ? "that cannot be used from where it is" : "that has no use of its own");
  return can_afford(actor, item->what->price) ? Verdict() : illegal("you cannot pay for that");
}

Verdict check(const World& world, Effort& effort, const Entity& entity, const Action& action) {
  if (!entity.alive() && (action.kind != ActionKind::choose || !entity.actor().must_answer()))
    return illegal("the dead cannot act");
  if (action.kind == ActionKind::cancel)
    return is_winding_up(entity.actor(), action.slot) ? Verdict() : no_cancel("that skill was not cast in this turn");
  if (action.kind == ActionKind::cast || action.kind == ActionKind::use) {
    const Actor& actor = entity.actor();
    if (Verdict refusal = action.kind == ActionKind::cast ? check_slot(actor, action.slot)
                                                          : check_item(actor, item_of(entity, action)))
      return refusal;
    return check_use(world, effort, entity, *ability_of(entity, action), action);
  }
  if (!world.pack().uses.conditions) return check_built_in(world, effort, entity, action);
  if (Verdict refusal = ask_conditions(world, effort, entity, action, Conditions::without_the_aim)) return refusal;
  if (Verdict refusal = check_built_in(world, effort, entity, action)) return refusal;
  return ask_conditions(world, effort, entity, action, Conditions::on_the_aim);
}

int cost_of(const World& world, const Entity& entity, const Action& action) {
  const ActorKind& kind = *entity.actor().kind;
  switch (action.kind) {
    case ActionKind::move:
      return enemy_ahead(world, entity, *action.direction) != nullptr ? kind.attack_cost
                                                                      : cost_of_step(world, entity, *action.direction);
    case ActionKind::march:
      return world.seals_choices() ? standard_cost : 0;
    case ActionKind::attack:
      return kind.attack_cost;
    case ActionKind::cast:
    case ActionKind::use:
      return ability_of(entity, action)->cost;
    case ActionKind::put:
      return cost_of_put(entity, action);
    case ActionKind::cancel:
    case ActionKind::choose:
      return 0;
    default:
      return standard_cost;
  }
}

bool is_walk(const World& world, const Entity& entity, const Action& action) {
  return action.kind == ActionKind::move && enemy_ahead(world, entity, *action.direction) == nullptr;
}

void perform(World& world, Entity& entity, const Action& action) {
  const Ability* ability = ability_of(entity, action);
  switch (action.kind) {
    case ActionKind::move:
      return step(world, entity, *action.direction);
    case ActionKind::march:
      return march(world, entity, *action.at);
    case ActionKind::attack:
      return melee(world, entity, world.get(action.target));
    case ActionKind::cast:
      return cast(world, entity, action.slot, aim_of(world, entity, *ability, action));
    case ActionKind::cancel:
      return stop_windup(world, entity, action.slot);
    case ActionKind::use:
      return use_item(world, entity, *item_of(entity, action), aim_of(world, entity, *ability, action));
    case ActionKind::pick_up:
      return pick_up(world, entity, action.item);
    case ActionKind::drop:
      return drop(world, entity, *item_of(entity, action));
    case ActionKind::put:
      return put(world, entity, action);
    case ActionKind::give:
      return give(world, entity, action);
    case ActionKind::stairs:
      return take_stairs(world, entity);
    case ActionKind::choose:
      return choose(world, entity, action.option);
    default:
      return;
  }
}

}  // namespace fray::engine
