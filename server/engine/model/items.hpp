#pragma once

#include <span>

#include "fray/engine/model/entity.hpp"

// An actor's list of items: the bag, and then each zone from its top, in the order of the zones' names.
namespace fray::engine {

// An item lies here, in no zone, while its effects run. That never outlasts an action.
const Zone& zone_in_use();

std::span<const Item> items_in(const Actor& actor, const Zone* zone);
bool has_zone(const Actor& actor, const Zone* zone);
// In the bag and in every zone.
int count_carried(const Actor& actor, const Ability& item);

// These give null if there is none.
const Item* find_item(const Actor& actor, int serial);
const Item* find_item(const Actor& actor, const Action& action);
// Empty unless the actor has a zone of that name, or it is the bag's.
std::optional<const Zone*> find_zone(const Actor& actor, std::string_view name);

// An action that names this item of the actor's.
Action action_on(ActionKind kind, const Actor& actor, const Item& item);

inline bool is_usable(const Item& item) { return item.what->is_usable && (item.zone == nullptr || item.zone->usable); }
inline bool is_manual(const Zone* zone) { return zone == nullptr || zone->manual; }
inline bool is_in_force(const Zone* zone) { return zone != nullptr && zone->in_force; }
inline Shown shown_of(const Zone* zone) { return zone != nullptr ? zone->shown : Shown::team; }

bool accepts(const Zone* zone, const Ability& item);
bool is_full(const Actor& actor, const Zone* zone);

inline Item new_item(const Ability& kind, const Variables& variables = {}) {
  return {.what = &kind, .variables = overlaid(kind.variables, variables)};
}

// These two only change the list; rules/items tells of it. The first puts the item that many places from the top of
// its zone, or at the bottom, and gives its serial. The second takes that many of a stack.
int insert_item(Actor& actor, Item item, std::optional<std::size_t> place = {});
Item extract_item(Actor& actor, const Item& item, int count = 1);

}  // namespace fray::engine
