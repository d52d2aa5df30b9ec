#include "fray/engine/model/items.hpp"

#include <algorithm>

namespace fray::engine {
namespace {

std::string_view name_of_zone(const Zone* zone) { return zone != nullptr ? zone->name : std::string_view(); }

std::string_view name_of_item(const Item& item) { return item.what->name; }

}  // namespace

const Zone& zone_in_use() {
  // No pack's name has a slash.
  static const Zone zone{{.name = "/"}};
  return zone;
}

std::span<const Item> items_in(const Actor& actor, const Zone* zone) {
  if (zone == nullptr && (actor.items.empty() || actor.items.back().zone == nullptr)) return actor.items;
  return std::ranges::equal_range(actor.items, name_of_zone(zone), {},
                                  [](const Item& item) { return name_of_zone(item.zone); });
}

bool has_zone(const Actor& actor, const Zone* zone) {
  return zone == nullptr || std::ranges::count(actor.kind->zones, zone, &ZoneContents::zone) > 0;
}

int count_carried(const Actor& actor, const Ability& item) {
  int count = 0;
  for (const Item& held : actor.items) count += held.what == &item ? held.count : 0;
  return count;
}

const Item* find_item(const Actor& actor, int serial) {
  const auto found = std::ranges::find(actor.items, serial, &Item::serial);
  return serial == 0 || found == actor.items.end() ? nullptr : &*found;
}

std::optional<const Zone*> find_zone(const Actor& actor, std::string_view name) {
  if (name.empty() || name == bag_name) return nullptr;
  for (const ZoneContents& own : actor.kind->zones) {
    if (name_of_zone(own.zone) == name) return own.zone;
  }
  return {};
}

const Item* find_item(const Actor& actor, const Action& action) {
  const std::optional<const Zone*> zone = find_zone(actor, action.zone);
  // Or a refusal would tell what lies there.
  if (!zone || shown_of(*zone) > Shown::team) return nullptr;
  const std::span<const Item> items = items_in(actor, *zone);
  const auto is_named = [&](const Item& item) { return item.what->name == action.item; };
  if (action.index) {
    const bool is_there = *action.index >= 0 && *action.index < std::ssize(items) && is_named(items[*action.index]);
    return is_there ? &items[*action.index] : nullptr;
  }
  // The bag is sorted by name, and may hold thousands of kinds.
  const auto first = *zone == nullptr ? std::ranges::lower_bound(items, std::string_view(action.item), {}, name_of_item)
                                      : std::ranges::find_if(items, is_named);
  if (first != items.end() && is_named(*first)) return &*first;
  if (!action.zone.empty()) return nullptr;
  // Without a zone, one in the hand or in a slot will do.
  const auto found = std::ranges::find_if(actor.items, [&](const Item& item) {
    return item.zone != nullptr && (action.kind == ActionKind::use ? item.zone->usable : item.zone->manual) &&
           item.zone->name != action.into && is_named(item);
  });
  return found == actor.items.end() ? nullptr : &*found;
}

Action action_on(ActionKind kind, const Actor& actor, const Item& item) {
  Action action{.kind = kind, .item = item.what->name, .zone = std::string(name_of_zone(item.zone))};
  if (item.serial != 0) action.index = static_cast<int>(&item - items_in(actor, item.zone).data());
  return action;
}

bool accepts(const Zone* zone, const Ability& item) {
  return zone == nullptr || zone->accepts.empty() ||
         std::ranges::any_of(zone->accepts, [&](const std::string& tag) { return item.has_tag(tag); });
}

bool is_full(const Actor& actor, const Zone* zone) {
  return zone != nullptr && zone->capacity && std::ssize(items_in(actor, zone)) >= *zone->capacity;
}

int insert_item(Actor& actor, Item item, std::optional<std::size_t> place) {
  const std::span<const Item> others = items_in(actor, item.zone);
  const bool is_of_a_stack = item.zone == nullptr && item.variables.empty();
  if (is_of_a_stack) {
    item.serial = 0;
  } else if (item.serial == 0) {
    item.serial = actor.last_serial = (actor.last_serial % limits::endless) + 1;
  }

  std::ptrdiff_t before = static_cast<std::ptrdiff_t>(std::min(place.value_or(others.size()), others.size()));
  if (item.zone == nullptr) {
    const auto rank = [](const Item& one) { return std::pair<std::string_view, int>(one.what->name, one.serial); };
    before = std::ranges::lower_bound(others, rank(item), {}, rank) - others.begin();
  }
  const auto at = actor.items.begin() + (others.data() - actor.items.data()) + before;
  if (is_of_a_stack && before < std::ssize(others) && at->what == item.what && at->serial == 0) {
    at->count = std::min(at->count + item.count, limits::item_count);
    return 0;
  }
  return actor.items.insert(at, std::move(item))->serial;
}

Item extract_item(Actor& actor, const Item& item, int count) {
  const auto place = actor.items.begin() + (&item - actor.items.data());
  Item one = *place;
  one.count = count;
  place->count -= count;
  if (place->count == 0) actor.items.erase(place);
  return one;
}

}  // namespace fray::engine
