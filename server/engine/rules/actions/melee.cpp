#include "fray/engine/rules/actions/melee.hpp"

#include "fray/engine/model/items.hpp"
#include "fray/engine/model/stats.hpp"
#include "fray/engine/rules/actions/aiming.hpp"
#include "fray/engine/rules/effects/applying.hpp"
#include "fray/engine/rules/effects/unseen.hpp"
#include "fray/engine/rules/hits.hpp"
#include "fray/engine/rules/modifiers.hpp"
#include "fray/engine/space/floors.hpp"

namespace fray::engine {
namespace {

const Item* weapon_of(const Actor& actor) {
  if (actor.kind->zones.empty()) return nullptr;
  const auto weapon =
      std::ranges::find_if(actor.items, [](const Item& item) { return is_in_force(item.zone) && item.what->attack; });
  return weapon != actor.items.end() ? &*weapon : nullptr;
}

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

const Attack& attack_of(const Actor& actor) {
  const Item* weapon = weapon_of(actor);
  return weapon != nullptr ? *weapon->what->attack : actor.kind->attack;
}

Verdict check_attack_range(const World& world, const Entity& striker, const Entity& target) {
  if (!world.has_map()) return {};
  const Attack& attack = attack_of(striker.actor());
  const Cell span = gap(striker.box(), target.box());
  const int distance = world.compass().distance(span);
  if (distance < attack.least_range) return illegal("that is too close");
  if (distance == 1) return {};
  if (!world.compass().is_within(span, attack.range) || !on_same_floor(world, striker.at, target.at))
    return illegal("that is out of reach");
  return has_line(world, striker, target.box()) ? Verdict() : illegal("there is no clear line to that");
}

bool would_counter(const World& world, const Entity& defender, const Entity& attacker) {
  return defender.actor().kind->counter && !check_attack_range(world, defender, attacker);
}

int chance_to_hit(const World& world, const Entity& striker, const Entity& target) {
  const Hit blow = blow_of(world, striker);
  const Evaluator evaluator = estimating(world);
  const std::optional<Formula> odds = odds_of(striker, blow).hit;
  const Hp base = odds ? evaluator.amount(*odds, {striker, target, blow.occasion}) : 100;
  return std::min(Modifiers(world, Modified::hit, blow, striker, target).apply(evaluator, base, nullptr), 100);
}

Hit blow_of(const World& world, const Entity& striker, Cause cause) {
  const Item* weapon = weapon_of(striker.actor());
  const Attack& attack = attack_of(striker.actor());
  Hit blow{.amount = &attack.amount, .type = attack.type, .source = {cause, striker.id}};
  if (weapon != nullptr) blow.occasion.item = blow.occasion.source = {weapon->what, striker.id, weapon->serial};
  blow.occasion.type = type_of(world.pack(), blow);
  blow.occasion.cause = cause;
  return blow;
}

void melee(World& world, Entity& attacker, Entity& defender) {
  const Cell span = gap(attacker.box(), defender.box());
  const bool is_in_range = would_counter(world, defender, attacker);
  strike(world, attacker, defender, Cause::attack);
  const Actor& defence = defender.actor();
  if (is_in_range && defence.ledger.hp() > 0 && !bears(defence, &StatusKind::stun) && attacker.alive() &&
      defender.alive()) {
    strike(world, defender, attacker, Cause::counter);
  }
  if (attacker.actor().kind->advance && world.compass().distance(span) == 1 && defence.ledger.hp() == 0) {
    world.acting.pursuits.push_back({attacker.id, defender.id, attacker.at + span});
  }
}

}  // namespace fray::engine
