#include "fray/client/ui/detail/things.hpp"

#include <algorithm>

namespace fray::client::ui::detail {
namespace {

using protocol::Action;
using protocol::Entity;

Key take_key(std::u32string_view& keys) {
  if (keys.empty()) return 0;
  const Key key = keys.front();
  keys.remove_prefix(1);
  return key;
}

}  // namespace

std::vector<Thing> things_of(const Entity& actor) {
  std::vector<Thing> things;
  things.reserve(actor.skills.size() + actor.items.size());
  std::u32string_view digits = skill_keys;
  std::u32string_view letters = item_keys;
  for (int slot = 0; slot < std::ssize(actor.skills); ++slot) {
    things.push_back({Thing::Kind::skill, {.kind = "cast", .slot = slot}, &actor.skills[slot], take_key(digits)});
  }
  const auto add = [&](Thing::Kind kind, const protocol::Zone* zone) {
    const std::vector<protocol::Ability>& items = zone != nullptr ? zone->items : actor.items;
    for (int index = 0; index < std::ssize(items); ++index) {
      Thing& thing = things.emplace_back(kind, item_action("use", actor, zone, index), &items[index]);
      if (kind == Thing::Kind::card) thing.key = take_key(digits);
      if (kind == Thing::Kind::item && !items[index].passive) thing.key = take_key(letters);
    }
  };
  for (const protocol::Zone& zone : actor.zones) {
    if (is_hand(zone)) add(Thing::Kind::card, &zone);
  }
  add(Thing::Kind::item, nullptr);
  for (const protocol::Zone& zone : actor.zones) {
    if (zone.usable && zone.in_force) add(Thing::Kind::item, &zone);
  }
  std::erase_if(things, [](const Thing& thing) {
    return thing.kind == Thing::Kind::item && thing.action.zone && thing.ability->passive;
  });
  return things;
}

Action item_action(std::string kind, const Entity& actor, const protocol::Zone* zone, int index) {
  const protocol::Ability& item = (zone != nullptr ? zone->items : actor.items)[index];
  Action action{.kind = std::move(kind), .item = item.name};
  if (zone != nullptr) action.zone = zone->name;
  // An item whose variables are all hidden looks like a stack, but for its name coming twice.
  const bool is_one_of_several = std::ranges::count(actor.items, item.name, &protocol::Ability::name) > 1;
  if (zone != nullptr || !item.variables.empty() || is_one_of_several) action.index = index;
  return action;
}

bool has_hand(const Entity& actor) { return std::ranges::any_of(actor.zones, is_hand); }

bool is_aimed_at_ground(const Match& match, const protocol::Ability& ability) {
  return match.has_map() && (ability.target == "cell" || ability.target == "direction");
}

Action done_by(const Match& match, const Entity& user, Action action) {
  if (!action.actor && match.is_in_party(user)) action.actor = user.id;
  return action;
}

Question question_about(const Match& match, const Entity& user, const Action& action,
                        const protocol::Ability& ability) {
  return {done_by(match, user, action), ability.target != "self"};
}

bool is_way_of(const Action& listed, const Action& action, int actor) {
  const bool is_same_item = listed.item == action.item && listed.zone == action.zone &&
                            (!listed.index || !action.index || listed.index == action.index);
  return listed.kind == action.kind && listed.slot == action.slot && is_same_item &&
         listed.actor.value_or(actor) == actor;
}

std::vector<const Action*> ways_of(const Match& match, int user, const Action& action) {
  std::vector<const Action*> ways;
  if (!is_due(match.state, user)) return ways;
  for (const Action& listed : match.state.legal) {
    if (is_way_of(listed, action, user)) ways.push_back(&listed);
  }
  return ways;
}

bool is_due(const protocol::State& state, int id) {
  const auto awaits = [&](const protocol::Turn& turn) {
    return turn.actor == id || std::ranges::count(turn.actors, id) > 0;
  };
  return (state.turn && awaits(*state.turn)) || std::ranges::any_of(state.turns, awaits);
}

bool can_cancel(const Match& match, const Entity& actor, int slot) {
  if (slot < 0 || slot >= std::ssize(actor.skills)) return false;
  if (match.has_rounds()) return !ways_of(match, actor.id, {.kind = "cancel", .slot = slot}).empty();
  return (actor.skills[slot].cancellable && std::ranges::count(actor.active, slot) > 0) ||
         std::ranges::count(actor.windups, slot, &protocol::Windup::slot) > 0;
}

bool can_afford(const Entity& actor, const std::vector<protocol::Quantity>& price) {
  return std::ranges::all_of(price, [&](const protocol::Quantity& part) {
    const auto held = std::ranges::find(actor.resources, part.name, &protocol::Quantity::name);
    return part.value <= (held == actor.resources.end() ? 0 : held->value);
  });
}

bool seems_ready(const Match& match, const Entity& user, const Thing& thing) {
  if (match.is_my_turn()) return match.is_mine(user) && !ways_of(match, user.id, thing.action).empty();
  const std::optional<int> slot = thing.action.slot;
  const bool is_cooling = slot && *slot < std::ssize(user.cooldowns) && user.cooldowns[*slot] > 0;
  return user.alive && !is_cooling && !thing.ability->passive && can_afford(user, thing.ability->price);
}

}  // namespace fray::client::ui::detail
