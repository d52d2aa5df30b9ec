#include "fray/engine/rules/actors/zones.hpp"

#include <utility>

#include "fray/engine/rules/actors/statuses.hpp"
#include "fray/engine/rules/auras.hpp"
#include "fray/engine/rules/effects/unseen.hpp"
#include "fray/engine/rules/triggers.hpp"

namespace fray::engine {
namespace {

Teams who_sees_into(const Entity& holder, const Zone* zone) {
  return holder.seen_by & audience_of(shown_of(zone), holder.team);
}

Teams who_can_count(const Entity& holder, const Zone* zone) {
  return zone == nullptr || zone->shown == Shown::nobody ? who_sees_into(holder, zone) : holder.seen_by;
}

void note_count(World& world, const Entity& holder, const Zone* zone) {
  if (zone == nullptr) return world.note(holder, aspect::items);
  if (zone == &zone_in_use()) return;
  world.note(holder, aspect::part_of(aspect::zones, zone->shown == Shown::nobody ? Shown::nobody : Shown::all));
}

Only<Titled> end_at(const Entity& holder, const Zone* zone) {
  return {{zone != &zone_in_use() ? zone : nullptr}, who_can_count(holder, zone)};
}

void refill(World& world, Entity& holder, const Zone& pile) {
  Actor& actor = holder.actor();
  note_secret(world, audience_of(pile.refill->shown, holder.team));
  while (!items_in(actor, pile.refill).empty() && !is_full(actor, &pile))
    put_item(world, holder, take_item(world, holder, items_in(actor, pile.refill).front()), &pile);
  if (items_in(actor, &pile).empty()) return;
  shuffle(world, holder, pile);
  apply_item_change(world, holder, pile.refill, &pile, {Cause::trigger, holder.id});
}

}  // namespace

bool has_room_for(const Actor& actor, const Zone* zone, const Item& item) {
  if (zone == nullptr && item.variables.empty()) return true;
  const bool is_its_own = &item >= actor.items.data() && &item < actor.items.data() + actor.items.size();
  if (std::ssize(actor.items) >= limits::separate_items && (!is_its_own || item.count > 1)) return false;
  if (is_its_own && item.zone == zone) return true;
  return has_zone(actor, zone) && accepts(zone, *item.what) && !is_full(actor, zone);
}

int put_item(World& world, Entity& holder, Item item, const Zone* zone, std::optional<std::size_t> place) {
  item.zone = zone;
  note_count(world, holder, zone);
  return insert_item(holder.actor(), std::move(item), place);
}

Item take_item(World& world, Entity& holder, const Item& item, int count) {
  note_secret(world, audience_of(shown_of(item.zone), holder.team));
  note_count(world, holder, item.zone);
  return extract_item(holder.actor(), item, count);
}

void create_item(World& world, Item item, const Destination& to) {
  const Only<const Definition*> what{item.what, who_sees_into(to.holder, to.zone)};
  // What comes into a bag is told by its `changed` alone.
  if (to.zone != nullptr)
    world.emit(event::ItemMoved{to.holder.id, Transfer::create, what, {}, end_at(to.holder, to.zone)},
               who_can_count(to.holder, to.zone));
  put_item(world, to.holder, std::move(item), to.zone, to.place);
}

void destroy_item(World& world, Entity& holder, const Item& item, int count) {
  const Only<const Definition*> what{item.what, who_sees_into(holder, item.zone)};
  world.emit(event::ItemMoved{holder.id, Transfer::destroy, what, end_at(holder, item.zone)},
             who_can_count(holder, item.zone));
  take_item(world, holder, item, count);
}

int move_item(World& world, Transfer how, Entity& holder, const Item& item, const Destination& to, int count) {
  const bool changes_hands = to.holder.id != holder.id;
  const Teams hearers = who_can_count(holder, item.zone) | (who_can_count(to.holder, to.zone) & holder.seen_by);
  world.emit(event::ItemMoved{holder.id,
                              how,
                              {item.what, who_sees_into(holder, item.zone) | who_sees_into(to.holder, to.zone)},
                              end_at(holder, item.zone),
                              end_at(to.holder, to.zone),
                              id_if_seen(changes_hands ? &to.holder : nullptr)},
             hearers);
  Item taken = take_item(world, holder, item, count);
  if (changes_hands) taken.serial = 0;
  return put_item(world, to.holder, std::move(taken), to.zone, to.place);
}

void put_in_random_order(World& world, Entity& holder, const Zone& zone) {
  Actor& actor = holder.actor();
  const std::span<const Item> pile = items_in(actor, &zone);
  const auto top = actor.items.begin() + (pile.data() - actor.items.data());
  // A preview has no order worth trying.
  if (world.step.steering != nullptr) world.step.action.touched_unseen = true;
  for (auto left = static_cast<int>(pile.size()); left > 1 && world.step.steering == nullptr; --left)
    std::iter_swap(top + left - 1, top + world.roller(holder).below(left));
}

void shuffle(World& world, Entity& holder, const Zone& zone) {
  if (!may_move_items(world, items_in(holder.actor(), &zone).size())) return;
  put_in_random_order(world, holder, zone);
  world.emit(event::Shuffled{holder.id, {&zone}}, who_can_count(holder, &zone));
  world.note(holder, aspect::part_of(aspect::zones, zone.shown));
}

bool draw(World& world, Entity& holder, const Zone& from, const Zone* into) {
  const Actor& actor = holder.actor();
  if (!has_zone(actor, &from) || is_full(actor, into) || !may_move_items(world)) return false;
  note_secret(world, audience_of(from.shown, holder.team));
  if (items_in(actor, &from).empty() && from.refill != nullptr) refill(world, holder, from);
  const std::span<const Item> pile = items_in(actor, &from);
  if (pile.empty() || !has_room_for(actor, into, pile.front())) return false;

  const Ability* what = pile.front().what;
  const int serial = move_item(world, Transfer::draw, holder, pile.front(), {holder, into});

  apply_item_change(world, holder, &from, into, {Cause::equipment, holder.id, what});
  if (holder.alive()) set_off(world, When::draw, holder, nullptr, {.source = {what, holder.id, serial}});
  return true;
}

void apply_item_change(World& world, Entity& holder, const Zone* from, const Zone* into, const Source& source) {
  if (!is_in_force(from) && !is_in_force(into)) return;
  apply_stat_change(world, holder, source);
  update_auras(world, holder);
}

}  // namespace fray::engine
