#include <algorithm>

#include <fmt/format.h>

#include "fray/client/model.hpp"
#include "fray/client/ui/detail/forecast.hpp"
#include "fray/client/ui/detail/rounds.hpp"
#include "fray/client/ui/detail/views.hpp"

// An actor's gauges, skills, cards, items and zones.
namespace fray::client::ui::detail {
namespace {

using protocol::Ability;
using protocol::Entity;

constexpr Rgb plain_ability_color{0xd7, 0xd7, 0xd7};

Slot::State state_of(const Play& play, const Entity& user, const Thing& thing) {
  const Match& match = play.match();
  if (play.aim && is_way_of(play.aim->action(), thing.action, user.id) && &user == play.actor())
    return Slot::State::aiming;
  if (const std::optional<int> slot = thing.action.slot) {
    const protocol::Orders* orders = match.my_orders();
    const bool holds_skills = orders != nullptr && orders->held && orders->held->slots;
    if (holds_skills && std::ranges::count(*orders->held->slots, *slot) > 0) return Slot::State::held;
    if (can_cancel(match, user, *slot)) return Slot::State::cancellable;
    if (std::ranges::count(user.active, *slot) > 0) return Slot::State::spent;
  }
  const auto is_it = [&](const protocol::Action& choice) { return is_way_of(choice, thing.action, user.id); };
  if (std::ranges::any_of(sealed_choices(play.session), is_it)) return Slot::State::held;
  return seems_ready(match, user, thing) ? Slot::State::ready : Slot::State::unavailable;
}

Slot slot_showing(const Match& match, const Ability& ability) {
  return {.title = capitalised(ability.title),
          .glyph = ability.glyph,
          .color = parse_color(ability.color).value_or(plain_ability_color),
          .sprite = ability.sprite,
          .description = description_of(ability, match.has_map())};
}

std::string note_on(const Match& match, const Slot& slot) {
  if (slot.state == Slot::State::cancellable) return "cancel";
  if (slot.state == Slot::State::held) return match.is_simultaneous() ? "sealed" : "on";
  if (slot.state == Slot::State::spent) return "cast";
  return slot.cooldown > 0 ? counted(slot.cooldown, "turn") : slot.cost;
}

void add_card_face(Slot& slot, const Play& play, const Entity& user, const Thing& card) {
  const Ability& ability = *card.ability;
  std::vector<std::string> amounts;
  amounts.reserve(ability.price.size());
  for (const protocol::Quantity& part : ability.price) amounts.push_back(std::to_string(part.value));
  if (!ability.passive) slot.price = amounts.empty() ? "0" : joined(amounts, "+");
  slot.tags = joined(ability.tags);
  slot.text = ability.description;
  const Previews::Reply* reply =
      play.session.previews.reply_to(question_about(play.match(), user, card.action, ability));
  if (reply == nullptr || !play.match().is_mine(user)) return;
  if (reply->previews.empty()) {
    slot.gist = {capitalised(reply->refusal), Tone::bad};
  } else if (!is_aimed_at_ground(play.match(), ability)) {
    slot.gist = {gist_of(reply->previews), Tone::notice};
  }
}

std::string gist_of_skill(const Play& play, const Entity& user, const Thing& skill) {
  const Previews::Reply* reply =
      play.session.previews.reply_to(question_about(play.match(), user, skill.action, *skill.ability));
  return reply != nullptr && is_due(play.match().state, user.id) ? gist_of(reply->previews) : "";
}

std::vector<Slot> slots_of(const Play& play, const Entity& user, Thing::Kind kind) {
  std::vector<Slot> slots;
  const std::vector<Thing> things = things_of(user);
  for (int place = 0; place < std::ssize(things); ++place) {
    const Thing& thing = things[place];
    if (thing.kind != kind) continue;
    const Ability& ability = *thing.ability;
    Slot& slot = slots.emplace_back(slot_showing(play.match(), ability));
    slot.key = thing.key;
    slot.state = state_of(play, user, thing);
    slot.actor = user.id;
    slot.place = place;
    slot.highlighted =
        !play.aim && play.highlight && play.highlight->actor == user.id && play.highlight->place == place;
    slot.variables = joined(labels_of(ability.variables));
    slot.cost = ability.price.empty() && ability.cost == 0 ? "free" : price_text(ability.price);
    if (kind == Thing::Kind::item)
      slot.cost = slot.variables.empty() ? fmt::format("×{}", std::max(ability.count, 1)) : slot.variables;
    if (kind == Thing::Kind::skill && place < std::ssize(user.cooldowns)) slot.cooldown = user.cooldowns[place];
    if (kind == Thing::Kind::card) add_card_face(slot, play, user, thing);
    if (kind == Thing::Kind::skill && play.match().is_simultaneous())
      slot.cost = joined({gist_of_skill(play, user, thing), priority_text(ability), slot.cost});
    slot.note = note_on(play.match(), slot);
  }
  return slots;
}

Gauge gauge_of(const protocol::Quantity& held) { return {capitalised(held.title), held.value, held.max.value_or(0)}; }

// Every card that can be seen counts, so that the purse stays when the hand is empty.
bool pays_for_cards(const Entity& actor, const protocol::Quantity& held) {
  return std::ranges::any_of(actor.zones, [&](const protocol::Zone& zone) {
    return std::ranges::any_of(zone.items, [&](const Ability& card) {
      return std::ranges::count(card.price, held.name, &protocol::Quantity::name) > 0;
    });
  });
}

void add_zones(Hud& hud, const Play& play, const Entity& actor) {
  for (int place = 0; place < std::ssize(actor.zones); ++place) {
    const protocol::Zone& zone = actor.zones[place];
    if (is_hand(zone) && !zone.hidden) {
      if (!hud.hand) hud.hand = Hand{capitalised(zone.title), slots_of(play, actor, Thing::Kind::card)};
      continue;
    }
    Zone& shown = (zone.in_force ? hud.equipment : hud.piles)
                      .emplace_back(actor.id, place, capitalised(zone.title), zone.count, zone.hidden);
    for (const Ability& item : zone.items) {
      shown.items.emplace_back(slot_showing(play.match(), item)).title = label_of(item);
      if (!zone.in_force) break;
    }
  }
  // A face-down pile is most likely the one that is drawn from.
  auto first_open = hud.piles.begin();
  for (auto pile = hud.piles.begin(); pile != hud.piles.end(); ++pile) {
    if (pile->hidden) std::rotate(first_open++, pile, pile + 1);
  }
  for (const protocol::Quantity& held : actor.resources) {
    if (hud.hand && pays_for_cards(actor, held)) hud.hand->purse.push_back(gauge_of(held));
  }
}

}  // namespace

void add_belongings(Hud& hud, const Play& play) {
  const Match& match = play.match();
  for (Fighter& fighter : hud.friends) {
    if (!match.has_map()) fighter.skills = slots_of(play, *find_entity(match.state, fighter.id), Thing::Kind::skill);
  }
  const Entity* actor = play.subject();
  if (actor == nullptr) return;
  for (const protocol::Quantity& held : actor->resources) hud.gauges.push_back(gauge_of(held));
  if (actor->next_level > 0 || actor->level > 1) {
    hud.gauges.push_back({fmt::format("Level {}", actor->level), actor->experience, actor->next_level});
  }
  hud.skills = slots_of(play, *actor, Thing::Kind::skill);
  hud.items = slots_of(play, *actor, Thing::Kind::item);
  add_zones(hud, play, *actor);
}

}  // namespace fray::client::ui::detail
