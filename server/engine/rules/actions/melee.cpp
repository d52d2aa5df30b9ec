#include "fray/engine/rules/actions/melee.hpp"

#include "fray/engine/model/items.hpp"
#include "fray/engine/model/stats.hpp"
#include "fray/engine/rules/effects/applying.hpp"
#include "fray/engine/rules/effects/unseen.hpp"
#include "fray/engine/rules/hits.hpp"
#include "fray/engine/rules/modifiers.hpp"

namespace fray::engine {
namespace {

// Its weapon's, as far as that has any.
Odds odds_of(const Entity& striker, const Hit& blow) {
  Odds odds = striker.actor().kind->odds;
  const auto* weapon = static_cast<const Ability*>(blow.occasion.item.what);
  if (weapon != nullptr && weapon->odds.hit) odds.hit = weapon->odds.hit;
  if (weapon != nullptr && weapon->odds.critical) odds.critical = weapon->odds.critical;
  return odds;
}

void strike(World& world, Entity& striker, Entity& target, Cause cause) {
  world.emit(event::Attacked{striker.id, target.id, cause == Cause::counter}, striker.seen_by & target.seen_by);
  if (world.has_loose_turns()) note_affected(world, striker, target);
  if (world.pack().uses.reach_far) note_touch(world, target);
  Hit blow = blow_of(world, striker, cause);
  const HitRoll roll = roll_to_hit(world, blow, odds_of(striker, blow), striker, target);
  if (roll == HitRoll::miss) return;
  blow.critical = blow.occasion.critical = roll == HitRoll::critical;
  if (blow.critical) blow.percent = world.pack().critical_percent;
  land(world, blow, striker, target);
}

}  // namespace

Hit blow_of(const World& world, const Entity& striker, Cause cause) {
  const Actor& actor = striker.actor();
  const auto is_weapon = [](const Item& item) { return is_in_force(item.zone) && item.what->attack; };
  const auto weapon = actor.kind->zones.empty() ? actor.items.end() : std::ranges::find_if(actor.items, is_weapon);
  const Attack& attack = weapon != actor.items.end() ? *weapon->what->attack : actor.kind->attack;
  Hit blow{.amount = &attack.amount, .type = attack.type, .source = {cause, striker.id}};
  if (weapon != actor.items.end())
    blow.occasion.item = blow.occasion.source = {weapon->what, striker.id, weapon->serial};
  blow.occasion.type = type_of(world.pack(), blow);
  blow.occasion.cause = cause;
  return blow;
}

void melee(World& world, Entity& attacker, Entity& defender) {
  const Direction direction = heading(gap(attacker.box(), defender.box()));
  strike(world, attacker, defender, Cause::attack);
  const Actor& defence = defender.actor();
  if (defence.kind->counter && defence.ledger.hp() > 0 && !bears(defence, &StatusKind::stun) && attacker.alive() &&
      defender.alive()) {
    strike(world, defender, attacker, Cause::counter);
  }
  if (attacker.actor().kind->advance && world.has_map() && defence.ledger.hp() == 0) {
    world.acting.pursuits.push_back({attacker.id, defender.id, attacker.at + offset(direction)});
  }
}

}  // namespace fray::engine
