#include "fray/engine/turns/choices.hpp"

#include <algorithm>

#include "fray/engine/rules/actions/actions.hpp"

namespace fray::engine {
namespace {

bool is_cancelled_by(const SealedChoice& choice, EntityId actor, const Action& cancel) {
  const Action& cast = choice.action;
  return cancel.kind == ActionKind::cancel && cast.kind == ActionKind::cast && cast.actor == actor &&
         cast.slot == cancel.slot;
}

void deduct(Actor& actor, const Tally<Resource>& price) {
  for (const auto& [resource, count] : price) entry_for(actor.resources, *resource) -= count;
}

void pay_for(Entity& entity, const Action& action) {
  // It keeps the places of the other items as they are.
  static const Ability used_up{.is_usable = false};
  Actor& actor = entity.actor();
  if (action.kind == ActionKind::choose) {
    if (!actor.prompts.empty() && action.option < actor.prompts.front().size())
      deduct(actor, actor.prompts.front()[action.option].price);
    return actor.prompts.clear();
  }
  if (action.kind == ActionKind::cancel)
    return void(std::erase_if(actor.windups, [&](const Windup& windup) { return windup.slot == action.slot; }));

  const Ability* ability = ability_of(entity, action);
  if (ability == nullptr) return;
  const bool is_used = action.kind == ActionKind::cast || action.kind == ActionKind::use;
  if (is_used) deduct(actor, ability->price);
  if (action.kind == ActionKind::cast) {
    actor.slots[action.slot].active = true;
  } else if (!(is_used && ability->is_kept)) {
    Item& item = actor.items[item_of(entity, action) - actor.items.data()];
    if (--item.count == 0) item.what = &used_up;
  }
}

}  // namespace

void tell_of_choices(World& world, Seat seat) { world.emit(event::OrdersChanged{seat}, only(world.team_of(seat))); }

bool unseals(const World& world, const Entity& entity, const Action& action) {
  return std::ranges::any_of(world[*entity.seat].choices,
                             [&](const SealedChoice& choice) { return is_cancelled_by(choice, entity.id, action); });
}

std::optional<Entity> after_its_choices(const World& world, const Entity& entity) {
  std::optional<Entity> after;
  for (const SealedChoice& choice : world[*entity.seat].choices) {
    if (choice.action.actor == entity.id) pay_for(after ? *after : after.emplace(entity), choice.action);
  }
  return after;
}

void seal(World& world, Seat seat, const Action& action) {
  std::vector<SealedChoice>& choices = world[seat].choices;
  const auto is_cancelled = [&](const SealedChoice& choice) { return is_cancelled_by(choice, action.actor, action); };
  if (std::erase_if(choices, is_cancelled) == 0)
    choices.push_back({action, cost_of(world, std::as_const(world).get(action.actor), action) > 0});
  tell_of_choices(world, seat);
}

bool has_sealed_anything(const SeatState& seat) { return !seat.choices.empty() || seat.answer; }

void unseal_all(World& world, Seat seat) {
  if (!has_sealed_anything(world[seat])) return;
  world[seat].choices.clear();
  world[seat].answer.reset();
  tell_of_choices(world, seat);
}

}  // namespace fray::engine
