#include "fray/engine/rules/hits.hpp"

#include "fray/engine/rules/actions/casting.hpp"
#include "fray/engine/rules/actors/death.hpp"
#include "fray/engine/rules/actors/health.hpp"
#include "fray/engine/rules/actors/statuses.hpp"
#include "fray/engine/rules/effects/applying.hpp"
#include "fray/engine/rules/effects/scaling.hpp"
#include "fray/engine/rules/modifiers.hpp"
#include "fray/engine/rules/triggers.hpp"

namespace fray::engine {
namespace {

bool is_a_deed(Cause cause) {
  return cause == Cause::attack || cause == Cause::counter || cause == Cause::skill || cause == Cause::item ||
         cause == Cause::object;
}

bool is_an_answer(Cause cause) {
  return cause == Cause::reaction || cause == Cause::equipment || cause == Cause::trigger;
}

Modified modified_by(const Hit& hit) { return static_cast<Modified>(hit.change); }

Hp base_amount(const Evaluator& evaluator, const Hit& hit, const Entity& user, const Entity& target) {
  return percent_of(evaluator.amount(*hit.amount, {user, target, hit.occasion, hit.aim}), hit.percent);
}

Occasion after(const World& world, const Hit& hit, Hp dealt) {
  Occasion occasion = occasion_of(world.pack(), hit);
  occasion.dealt = dealt;
  return occasion;
}

void deal_damage(World& world, const Hit& hit, Entity& dealer, Entity& target, Factor factor) {
  const Ledger& ledger = target.actor().ledger;
  const bool was_alive = ledger.alive();
  const Hp dealt = add_factor(world, target, std::move(factor));
  if (!was_alive) return;
  const bool died = !ledger.alive();
  end_spent_shields(world, target);
  if (dealt > 0) interrupt_fragile(world, target);

  const Occasion occasion = after(world, hit, dealt);
  const bool from_another = dealer.id != target.id;
  const bool is_hit = from_another && is_a_deed(hit.source.cause);
  if (is_hit && dealer.alive()) set_off(world, When::hit, dealer, &target, occasion);
  if (died) return follow_up_death(world, target, hit.source.by != EntityId::none ? &dealer : nullptr, occasion);
  if (ledger.hp() > 0 && !target.in_reserve() && (is_hit || (from_another && is_an_answer(hit.source.cause))))
    set_off(world, When::hurt, target, &dealer, occasion);
}

void heal(World& world, const Hit& hit, Entity& healer, Entity& target, Factor factor) {
  const Hp healed = add_factor(world, target, std::move(factor));
  if (healed == 0) return;
  const Occasion occasion = after(world, hit, healed);
  if (healer.alive() && hit.source.by != EntityId::none) set_off(world, When::heal, healer, &target, occasion);
  if (target.alive()) set_off(world, When::healed, target, &healer, occasion);
}

void land_on(World& world, const Hit& hit, const Modifiers& modifiers, Entity& user, Entity& target, Factor factor) {
  const bool is_redirected = !factor.modifications.empty();
  const Hp base = base_amount(rolling(world), hit, user, target);
  if (is_redirected) factor.modifications.front().left = base;
  factor.asked = modifiers.apply(rolling(world), base, &factor);
  if (!is_redirected) track_scaling(world, hit, modifiers, user, target);

  const Ledger& ledger = target.actor().ledger;
  switch (hit.change) {
    case Change::damage:
      if (ledger.alive() && !ledger.invincible() && !factor.blocked) modifiers.absorb(world, factor);
      return deal_damage(world, hit, user, target, std::move(factor));
    case Change::heal:
      return heal(world, hit, user, target, std::move(factor));
    case Change::revive:
      return revive(world, user, target, std::move(factor));
    default:
      add_factor(world, target, std::move(factor));
  }
}

// Empty if nothing is to be rolled. What has no odds of its own gets them only against an enemy.
std::optional<int> percentage(World& world, Modified what, const std::optional<Formula>& odds, const Hit& hit,
                              const Entity& user, const Entity& target) {
  if (!odds && !(world.pack().uses.modified.has(what) && hostile(user, target))) return {};
  const Modifiers modifiers(world, what, hit, user, target);
  if (!odds && modifiers.empty()) return {};
  const int usual = what == Modified::hit ? 100 : 0;
  const Hp base = odds ? rolling(world).amount(*odds, {user, target, hit.occasion, hit.aim}) : usual;
  return std::min(modifiers.apply(rolling(world), base, nullptr), 100);
}

}  // namespace

HitRoll roll_to_hit(World& world, const Hit& hit, const Odds& odds, Entity& user, const Entity& target) {
  const std::optional<int> to_hit = percentage(world, Modified::hit, odds.hit, hit, user, target);
  const int critical = percentage(world, Modified::critical, odds.critical, hit, user, target).value_or(0);
  if (world.step.steering != nullptr)
    world.step.odds.push_back({user.id, target.id, hit.source.cause, to_hit, critical});
  if (world.roller(user).chance(to_hit.value_or(100), RollFor::hit))
    return world.roller(user).chance(critical, RollFor::critical) ? HitRoll::critical : HitRoll::hit;

  world.emit(event::Missed{target.id, id_if_seen(&user)}, target.seen_by);
  if (user.alive()) set_off(world, When::miss, user, &target, occasion_of(world.pack(), hit));
  return HitRoll::miss;
}

ExpectedHit expect(const World& world, const Hit& hit, const Entity& user, const Entity& target) {
  const Evaluator evaluator = estimating(world);
  const Modifiers modifiers(world, modified_by(hit), hit, user, target);
  const Entity* other = modifiers.redirect(evaluator, nullptr);
  if (other == nullptr) return {target, modifiers.apply(evaluator, base_amount(evaluator, hit, user, target), nullptr)};
  const Modifiers others(world, modified_by(hit), hit, user, *other);
  return {*other, others.apply(evaluator, base_amount(evaluator, hit, user, *other), nullptr)};
}

void land(World& world, const Hit& hit, Entity& user, Entity& target) {
  if (target.in_reserve()) return;
  Factor factor{.change = hit.change,
                .source = hit.source,
                .part = hit.part,
                .type = type_of(world.pack(), hit),
                .critical = hit.critical};
  const Modifiers modifiers(world, modified_by(hit), hit, user, target);
  const Entity* redirected = target.alive() ? modifiers.redirect(rolling(world), &factor) : nullptr;
  if (redirected == nullptr) return land_on(world, hit, modifiers, user, target, std::move(factor));

  // It is redirected only once, and no scaled factor is to be mistaken for it.
  Entity& other = world.get(redirected->id);
  note_affected(world, user, other);
  factor.part = no_part;
  land_on(world, hit, {world, modified_by(hit), hit, user, other}, user, other, std::move(factor));
}

}  // namespace fray::engine
