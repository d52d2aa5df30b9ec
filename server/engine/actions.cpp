#include "fray/engine/actions.hpp"

#include "fray/engine/actors.hpp"
#include "fray/engine/combat.hpp"

namespace fray::engine {
namespace {

Verdict check_move(const World& world, const Entity& entity, Direction direction) {
  const Cell to = entity.at + offset(direction);
  if (world.is_free(to)) return {};
  if (!world.occupants.contains(to)) return illegal("the edge of the map is in the way");
  if (!world.is_floor(to)) return illegal("a wall is in the way");
  const Entity* other = world.actor_at(to);
  if (other == nullptr) return illegal("something is arriving there");
  if (!hostile(entity, *other)) return illegal("an ally is in the way");
  return {};
}

int move(World& world, Entity& entity, Direction direction) {
  const Cell to = entity.at + offset(direction);
  if (world.is_free(to)) {
    move_to(world, entity, to);
    return entity.actor().kind->move_cost;
  }
  melee(world, entity, world.get(world.occupants[to]));
  return entity.actor().kind->attack_cost;
}

int take_effect(World& world, Entity& entity, const Ability& ability, const Source& source) {
  int part = 0;
  for (const auto& effect : ability.effects) effect->apply({world, entity, entity, source, part++});
  return ability.cost;
}

int cast(World& world, Entity& entity, int index) {
  Slot& slot = entity.actor().slots[index];
  slot.active = true;
  world.emit(event::Cast{{entity.id, index, slot.skill}});
  return take_effect(world, entity, *slot.skill, {Cause::skill, entity.id, slot.skill, index});
}

int use(World& world, Entity& entity, const Ability& item) {
  auto& items = entity.actor().items;
  const auto stack = std::ranges::find(items, &item, &ItemStack::item);
  world.emit(event::Used{entity.id, &item, --stack->count});
  if (stack->count == 0) items.erase(stack);
  return take_effect(world, entity, item, {Cause::item, entity.id, &item});
}

}  // namespace

const Ability* ability_of(const Entity& entity, const Action& action) {
  const Actor& actor = entity.actor();
  if (action.kind == ActionKind::cast || action.kind == ActionKind::cancel) {
    return action.slot >= 0 && action.slot < std::ssize(actor.slots) ? actor.slots[action.slot].skill : nullptr;
  }
  if (action.kind != ActionKind::use) return nullptr;
  const auto stack = std::ranges::find_if(actor.items, [&](ItemStack held) { return held.item->name == action.item; });
  return stack == actor.items.end() ? nullptr : stack->item;
}

Verdict check(const World& world, const Entity& entity, const Action& action) {
  if (!entity.alive()) return illegal("the dead cannot act");
  switch (action.kind) {
    case ActionKind::move:
      return check_move(world, entity, action.direction);
    case ActionKind::wait:
      return {};
    case ActionKind::cast:
      if (ability_of(entity, action) == nullptr) return illegal("there is no skill in that slot");
      if (entity.actor().slots[action.slot].active) return illegal("that slot was already cast in this turn");
      return {};
    case ActionKind::use:
      if (ability_of(entity, action) == nullptr) return illegal("you have none of that item");
      return {};
    case ActionKind::cancel:
      break;
  }
  return illegal("only a seat can cancel");
}

bool is_free(const Entity& entity, const Action& action) {
  const Ability* ability = ability_of(entity, action);
  return ability != nullptr && ability->cost == 0;
}

int perform(World& world, Entity& entity, const Action& action) {
  switch (action.kind) {
    case ActionKind::move:
      return move(world, entity, action.direction);
    case ActionKind::cast:
      return cast(world, entity, action.slot);
    case ActionKind::use:
      return use(world, entity, *ability_of(entity, action));
    case ActionKind::wait:
    case ActionKind::cancel:
      break;
  }
  return standard_cost;
}

}  // namespace fray::engine
