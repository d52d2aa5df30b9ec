#include "fray/engine/rules/actions/casting.hpp"

#include "fray/engine/model/stats.hpp"
#include "fray/engine/rules/actions/aiming.hpp"
#include "fray/engine/rules/actors/belongings.hpp"
#include "fray/engine/rules/actors/death.hpp"
#include "fray/engine/rules/actors/zones.hpp"
#include "fray/engine/rules/bookings.hpp"
#include "fray/engine/rules/hits.hpp"
#include "fray/engine/rules/triggers.hpp"
#include "fray/engine/space/fog.hpp"

namespace fray::engine {
namespace {

void take_effect(World& world, Entity& user, const Ability& ability, const Aim& aim, const Source& source,
                 int serial = 0) {
  Use use = use_of(world, world.effort(), user, ability, aim);
  use.source = source;
  use.occasion.cause = source.cause;
  if (source.cause == Cause::item) use.occasion.item = use.occasion.source = {&ability, user.id, serial};
  if (world.has_fog()) note_reach_of_aim(world, user, ability, aim, use);
  const Hit blow{.source = source, .occasion = use.occasion, .aim = use.aim};
  std::vector<Target> struck;
  for (const Target& target : use.targets) {
    const Entity& victim = world.get(target.id);
    const HitRoll roll = roll_to_hit(world, blow, ability.odds, user, victim);
    if (roll != HitRoll::miss) struck.push_back({target.id, roll == HitRoll::critical});
  }
  use.targets = std::move(struck);
  apply_effects(world, ability.effects, use);
  if (user.alive()) set_off(world, When::cast, user, std::as_const(world).find(aim.target), use.occasion);
}

// Where a used item goes. Empty if it is used up.
std::optional<const Zone*> zone_after_use(const Item& item) {
  if (item.what->is_kept) return item.zone;
  if (item.what->is_used_up) return {};
  if (item.what->after_use) return item.what->after_use;
  return item.zone != nullptr && item.zone->after_use != nullptr ? std::optional(item.zone->after_use) : std::nullopt;
}

// Its effects may have moved it already. With no room in its zone it goes back, and failing that into the bag.
void put_away(World& world, Entity& user, int serial, const Zone* from, std::optional<const Zone*> zone) {
  const Item* used = find_item(user.actor(), serial);
  if (used == nullptr || used->zone != &zone_in_use()) return;
  if (zone && !has_room_for(user.actor(), *zone, *used))
    zone = has_room_for(user.actor(), from, *used) ? from : nullptr;
  Item item = take_item(world, user, *used);
  if (!zone) return;
  const Source source{Cause::equipment, user.id, item.what};
  put_item(world, user, std::move(item), *zone, 0);
  apply_item_change(world, user, nullptr, *zone, source);
}

// An AI that used the items that it got for using another could swap two for ever.
void note_swaps(Actor& actor, const std::vector<Item>& before) {
  for (const Item& item : items_in(actor, nullptr)) {
    const auto old = std::ranges::find(before, item.what, &Item::what);
    if (old == before.end() || item.count > old->count) entry_for(actor.swapped_in, *item.what) = 1;
  }
}

event::OfAimedSlot describe(const World& world, const Entity& caster, int slot, const Aim& aim) {
  const Ability* skill = caster.actor().slots[slot].skill;
  const bool is_at_cell = targeting_of(world, *skill) == Targeting::cell;
  return {{caster.id, slot, skill},
          id_if_seen(skill->target == Targeting::self ? nullptr : world.find(aim.target)),
          {is_at_cell ? std::optional(aim.cell) : std::nullopt, watchers_of(world, aim.cell) | only(caster.team)},
          aim.direction};
}

void interrupt_if(World& world, Entity& caster, auto&& is_stopped) {
  Actor& actor = caster.actor();
  std::erase_if(actor.windups, [&](const Windup& windup) {
    const Ability* skill = actor.slots[windup.slot].skill;
    if (!is_stopped(*skill)) return false;
    world.emit(event::Interrupted{{caster.id, windup.slot, skill}}, caster.seen_by);
    world.note(caster, aspect::windups);
    return true;
  });
}

}  // namespace

Verdict check_slot(const Actor& actor, int slot) {
  if (slot < 0 || slot >= std::ssize(actor.slots)) return illegal("there is no skill in that slot");
  const Slot& held = actor.slots[slot];
  if (held.is_forgotten) return illegal("that skill is forgotten");
  if (held.active) return illegal("that slot was already cast in this turn");
  if (is_winding_up(actor, slot)) return illegal("that skill is still winding up");
  if (held.cooldown > 0) return illegal("that skill is cooling down");
  if (!can_afford(actor, held.skill->price)) return illegal("you cannot pay for that skill");
  return {};
}

void cast(World& world, Entity& caster, int slot, const Aim& aim) {
  Slot& held = caster.actor().slots[slot];
  const Ability& skill = *held.skill;
  held.active = true;
  // The close of this turn does not count.
  held.cooldown = skill.cooldown > 0 ? skill.cooldown + 1 : 0;
  world.note(caster, aspect::readiness);
  world.emit(event::Cast{describe(world, caster, slot, aim)}, caster.seen_by);
  pay(world, caster, skill.price);
  switch (skill.timing) {
    case Timing::at_once:
      return take_effect(world, caster, skill, aim, {Cause::skill, caster.id, &skill, slot});
    case Timing::after_action:
      return world.acting.deferred.push_back({caster.id, slot, aim});
    case Timing::windup:
      world.note(caster, aspect::windups);
      book_windup(world, caster,
                  caster.actor().windups.emplace_back(Windup{slot, aim, world.tick + skill.windup_ticks}));
  }
}

void use_item(World& world, Entity& user, const Item& item, const Aim& aim) {
  Actor& actor = user.actor();
  const Ability& kind = *item.what;
  const Zone* from = item.zone;
  const std::optional<const Zone*> after = zone_after_use(item);
  int left = after == from || kind.instant ? 0 : -1;
  for (const Item& other : items_in(actor, from)) left += other.what == &kind && !kind.instant ? other.count : 0;
  world.emit(event::Used{user.id, &kind, {left, only(user.team)}}, user.seen_by);

  int serial = item.serial;
  if (!kind.instant && !kind.is_kept) {
    Item taken = take_item(world, user, item);
    if (after || serial != 0) serial = put_item(world, user, std::move(taken), &zone_in_use());
    apply_item_change(world, user, from, nullptr, {Cause::equipment, user.id, &kind});
  }
  pay(world, user, kind.price);

  const bool may_swap = world.rules().ais_skip_useless_actions && kind.may_give_an_item();
  const std::vector<Item> before = may_swap ? actor.items : std::vector<Item>();
  take_effect(world, user, kind, aim, {Cause::item, user.id, &kind}, serial);
  if (may_swap) note_swaps(actor, before);
  put_away(world, user, serial, from, after);
}

void fire(World& world, Entity& caster, int slot, const Aim& aim) {
  const Ability& skill = *caster.actor().slots[slot].skill;
  world.usage.reactions = 0;
  world.emit(event::Fired{describe(world, caster, slot, aim)}, caster.seen_by);
  take_effect(world, caster, skill, aim, {Cause::skill, caster.id, &skill, slot});
}

void fire_due_windups(World& world, Entity& caster) {
  std::vector<Windup>& windups = caster.actor().windups;
  while (true) {
    const auto due = std::ranges::find(windups, world.tick, &Windup::fires);
    if (due == windups.end()) break;
    const Windup windup = *due;
    windups.erase(due);
    world.note(caster, aspect::windups);
    fire(world, caster, windup.slot, windup.aim);
  }
  world.effort() += effort_of::actor_turn;
  settle_ledgers(world);
}

bool is_winding_up(const Actor& actor, int slot) { return std::ranges::count(actor.windups, slot, &Windup::slot) > 0; }

void stop_windup(World& world, Entity& caster, int slot) {
  std::erase_if(caster.actor().windups, [&](const Windup& windup) { return windup.slot == slot; });
  world.note(caster, aspect::windups);
  world.emit(event::Cancelled{{caster.id, slot, caster.actor().slots[slot].skill}}, caster.seen_by);
}

void interrupt(World& world, Entity& caster) {
  interrupt_if(world, caster, [](const Ability& /*skill*/) { return true; });
}

void interrupt_fragile(World& world, Entity& caster) {
  interrupt_if(world, caster, [](const Ability& skill) { return skill.fragile; });
}

}  // namespace fray::engine
