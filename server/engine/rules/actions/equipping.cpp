#include "fray/engine/rules/actions/equipping.hpp"

#include "fray/engine/rules/actions/aiming.hpp"
#include "fray/engine/rules/actors/zones.hpp"
#include "fray/engine/rules/effects/applying.hpp"

namespace fray::engine {

Verdict check_handling(const Item* item) {
  if (item == nullptr) return illegal("you have none of that item");
  return is_manual(item->zone) ? Verdict() : illegal("that cannot be taken from where it is");
}

Verdict check_put(const Entity& entity, const Action& action) {
  const Actor& actor = entity.actor();
  const Item* item = find_item(actor, action);
  if (Verdict refusal = check_handling(item)) return refusal;
  const std::optional<const Zone*> into = find_zone(actor, action.into);
  if (!into || !is_manual(*into)) return illegal("you have no such place to put things");
  if (*into == item->zone) return illegal("it is there already");
  if (!accepts(*into, *item->what)) return illegal("it does not belong there");
  if (has_room_for(actor, *into, *item)) return {};
  const bool can_swap = is_full(actor, *into) && (*into)->shown <= Shown::team &&
                        accepts(item->zone, *items_in(actor, *into).front().what) &&
                        std::ssize(actor.items) < limits::separate_items;
  return can_swap ? Verdict() : illegal("there is no room there");
}

int cost_of_put(const Entity& entity, const Action& action) {
  const Zone* into = *find_zone(entity.actor(), action.into);
  return (into != nullptr ? into : find_item(entity.actor(), action)->zone)->cost;
}

void put(World& world, Entity& entity, const Action& action) {
  const Actor& actor = entity.actor();
  const Item item = *find_item(actor, action);
  const Zone* into = *find_zone(actor, action.into);
  const bool swaps = is_full(actor, into);
  move_item(world, Transfer::put, entity, *find_item(actor, action), {entity, into});
  if (swaps) move_item(world, Transfer::put, entity, items_in(actor, into).front(), {entity, item.zone});
  apply_item_change(world, entity, item.zone, into, {Cause::equipment, entity.id, item.what});
}

Verdict check_give(const World& world, const Entity& entity, const Action& action) {
  if (!entity.actor().kind->can_give) return illegal("items cannot be handed over in this game");
  const Item* item = find_item(entity.actor(), action);
  if (Verdict refusal = check_handling(item)) return refusal;
  const Entity* ally = find_seen(world, entity, action.target);
  if (ally == nullptr || !ally->alive() || hostile(entity, *ally) || ally->id == entity.id)
    return illegal("that needs another living ally");
  if (world.compass().distance(gap(entity.box(), ally->box())) > 1) return illegal("that is out of reach");
  return has_room_for(ally->actor(), nullptr, *item) ? Verdict() : illegal("that ally can carry no more");
}

void give(World& world, Entity& entity, const Action& action) {
  const Item& item = *find_item(entity.actor(), action);
  const Source source{Cause::equipment, entity.id, item.what};
  const Zone* from = item.zone;
  Entity& ally = world.get(action.target);
  note_affected(world, entity, ally);
  move_item(world, Transfer::give, entity, item, {ally});
  apply_item_change(world, entity, from, nullptr, source);
}

}  // namespace fray::engine
