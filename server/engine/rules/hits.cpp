#include "fray/engine/rules/hits.hpp"

#include "fray/engine/model/stats.hpp"
#include "fray/engine/rules/actions/casting.hpp"
#include "fray/engine/rules/actors/death.hpp"
#include "fray/engine/rules/actors/health.hpp"
#include "fray/engine/rules/actors/statuses.hpp"
#include "fray/engine/rules/effects/scaling.hpp"

namespace fray::engine {
namespace {

bool sets_off_on_hit(Cause cause) {
  return cause == Cause::attack || cause == Cause::counter || cause == Cause::skill || cause == Cause::item ||
         cause == Cause::object;
}

const DamageType* type_of(const Pack& pack, const Hit& hit) {
  if (hit.change != Change::damage) return nullptr;
  return hit.type != nullptr ? hit.type : pack.default_damage_type;
}

Hp amount_asked(const Pack& pack, const Hit& hit, const Entity& target, Hp rolled) {
  const Hp amount = percent_of(rolled, hit.percent);
  const DamageType* type = type_of(pack, hit);
  if (type == nullptr || amount == 0) return amount;

  const auto defence = [&](const Stat* stat) { return stat == nullptr ? 0 : stat_of(target, *stat); };
  return percent_of(as_amount(std::int64_t{amount} - defence(type->armor)), 100 - defence(type->resistance));
}

void deal_damage(World& world, Entity& dealer, Entity& target, Factor factor) {
  const Ledger& ledger = target.actor().ledger;
  const bool was_alive = ledger.alive();
  if (was_alive && !ledger.invincible()) factor.absorbed = absorb(world, target, factor.asked);
  const Hp dealt = add_factor(world, target, factor);
  if (!was_alive) return;
  const bool died = !ledger.alive();
  end_spent_shields(world, target);
  if (dealt > 0) interrupt_fragile(world, target);

  const bool from_another = dealer.id != target.id;
  const bool is_hit = from_another && sets_off_on_hit(factor.source.cause);
  if (is_hit && dealer.alive()) react(world, dealer, &StatusKind::on_hit, &target, dealt);
  if (died) return follow_up_death(world, target, &dealer, dealt);
  if (ledger.hp() > 0 && (is_hit || (from_another && factor.source.cause == Cause::reaction))) {
    react(world, target, &StatusKind::on_hurt, &dealer, dealt);
  }
}

}  // namespace

HitRoll roll_to_hit(World& world, Entity& user, const Entity& target, const Odds& odds) {
  const auto succeeds = [&](const Amount& percent) { return world.roller(user).chance(percent.mean({user, target})); };
  if (odds.hit && !succeeds(*odds.hit)) {
    world.emit(event::Missed{target.id, id_if_seen(&user)}, target.seen_by);
    return HitRoll::miss;
  }
  return odds.critical && succeeds(*odds.critical) ? HitRoll::critical : HitRoll::hit;
}

Hp expected_amount(const Pack& pack, const Hit& hit, const Entity& user, const Entity& target) {
  return amount_asked(pack, hit, target, hit.amount->mean({user, target, hit.dealt}));
}

void land(World& world, const Hit& hit, Entity& user, Entity& target) {
  const Hp rolled = hit.amount->roll(world.roller(user), {user, target, hit.dealt});
  const Factor factor{.change = hit.change,
                      .asked = amount_asked(world.pack(), hit, target, rolled),
                      .source = hit.source,
                      .part = hit.part,
                      .type = type_of(world.pack(), hit),
                      .critical = hit.critical};
  track_scaling(world, hit, user, target);

  if (hit.change == Change::damage) return deal_damage(world, user, target, factor);
  if (hit.change == Change::revive) return revive(world, target, factor);
  add_factor(world, target, factor);
}

}  // namespace fray::engine
