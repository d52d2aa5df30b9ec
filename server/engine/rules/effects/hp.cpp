#include "fray/engine/rules/actors/health.hpp"
#include "fray/engine/rules/effects/applying.hpp"
#include "fray/engine/rules/effects/known_effects.hpp"
#include "fray/engine/rules/hits.hpp"
#include "fray/engine/rules/modifiers.hpp"
#include "fray/engine/space/room.hpp"

namespace fray::engine::effects {
namespace {

class HpEffect final : public Effect {
 public:
  HpEffect(Change change, EffectFields& fields)
      : change_(change),
        amount_(fields.amount(name_of(change))),
        type_(change == Change::damage && fields.has("type") ? fields.damage_type("type") : nullptr) {}

  void apply(const Impact& impact) const override {
    const Use& use = impact.use;
    const int stacks = use.per_stack && !amount_.reads(Property::stacks) ? use.occasion.stacks : 1;
    const int percent = percent_of(100 * stacks, impact.critical ? impact.world.pack().critical_percent : 100);
    Hit hit = hit_for(impact.world, use.source, use.occasion, impact.aim);
    hit.part = impact.part;
    hit.percent = percent;
    hit.critical = impact.critical;
    hit.occasion.critical |= impact.critical;
    land(impact.world, hit, impact.user, impact.target);
  }

  std::int64_t worth(const PlannedImpact& aimed) const override {
    const Occasion& occasion = scope_of(aimed).occasion;
    const Hit hit = hit_for(aimed.world, {occasion.cause, aimed.user.id, occasion.source.what}, occasion, aimed.aim);
    const auto [target, mean] = expect(aimed.world, hit, aimed.user, aimed.target);
    const PlannedImpact plan{aimed.world, aimed.effort, aimed.user, target};
    const Ledger& ledger = target.actor().ledger;
    if (change_ == Change::revive) return ledger.alive() ? 0 : plan.for_user(ledger.max_hp());
    if (ledger.invincible() || !ledger.alive()) return 0;
    // Where every actor has a turn in each round, a kill is worth more than the HP that it takes.
    const Hp of_kill = mean >= ledger.hp() && plan.world.has_fixed_turns() ? ledger.max_hp() / 2 : 0;
    if (change_ == Change::damage) return plan.for_user(-std::int64_t{std::min(mean, ledger.hp())} - of_kill);
    // A price is cheap while there is plenty left, and a heal is saved until most of it would count.
    if (change_ == Change::drain) return plan.for_user(mean < ledger.hp() / 3 ? -mean / 4 : -std::int64_t{2} * mean);
    const Hp missing = ledger.max_hp() - ledger.hp();
    return missing >= std::min(mean, ledger.max_hp() / 2) * std::int64_t{3} / 4 ? plan.for_user(std::min(mean, missing))
                                                                                : 0;
  }

  Reach reach() const override { return Reach::pool; }
  bool rolls_dice() const override { return amount_.rolls_dice(); }
  bool scales() const override { return amount_.reads(Property::stat); }
  bool needs_room() const override { return change_ == Change::revive; }

  std::string_view obstacle(const PlannedImpact& plan) const override {
    if (plan.target.alive()) return {};
    if (has_resigned(plan.world, plan.target)) return "that ally has resigned";
    if (seeming_room_near(plan.world, plan.effort, plan.user.team, plan.target.box())) return {};
    return "there is no room for that ally to rise";
  }

 private:
  Hit hit_for(const World& world, const Source& source, const Occasion& occasion, Cell aim) const {
    Hit hit{.change = change_, .amount = &amount_, .type = type_, .source = source, .occasion = occasion, .aim = aim};
    // In a trigger, `type` is that of the hit that set it off.
    if (occasion.type == nullptr) hit.occasion.type = type_of(world.pack(), hit);
    return hit;
  }

  Change change_;
  Formula amount_;
  const DamageType* type_;
};

class Dispel final : public Effect {
 public:
  explicit Dispel(EffectFields& fields) : skill_(fields.is_true("dispel") ? nullptr : fields.skill("dispel")) {}

  void apply(const Impact& impact) const override {
    Ledger& ledger = ledger_to_change(impact.world, impact.target);
    std::vector<Source> sources;
    for (const Factor& factor : ledger.factors()) {
      const Source& source = factor.source;
      if (source.cause != Cause::skill || source == impact.use.source || factor.change == Change::max_hp) continue;
      if ((skill_ == nullptr || source.what == skill_) && std::ranges::count(sources, source) == 0)
        sources.push_back(source);
    }
    for (const Source& source : sources) {
      if (!ledger.remove(source)) continue;
      impact.world.emit(event::Dispelled{impact.target.id, source.what}, impact.target.seen_by);
      publish_ledger(impact.world, impact.target);
    }
  }

  std::int64_t worth(const PlannedImpact& plan) const override {
    std::int64_t gain = 0;
    for (const Factor& factor : plan.target.actor().ledger.factors()) {
      if (factor.source.cause != Cause::skill || (skill_ != nullptr && factor.source.what != skill_)) continue;
      if (factor.change == Change::heal) gain -= factor.applied;
      if (factor.change == Change::damage || factor.change == Change::drain) gain += factor.applied;
    }
    return plan.for_user(gain);
  }

  Reach reach() const override { return Reach::pool; }

 private:
  // Null for every skill.
  const Ability* skill_;
};

}  // namespace

std::unique_ptr<Effect> damage(EffectFields& fields) { return std::make_unique<HpEffect>(Change::damage, fields); }
std::unique_ptr<Effect> drain(EffectFields& fields) { return std::make_unique<HpEffect>(Change::drain, fields); }
std::unique_ptr<Effect> heal(EffectFields& fields) { return std::make_unique<HpEffect>(Change::heal, fields); }
std::unique_ptr<Effect> revive(EffectFields& fields) { return std::make_unique<HpEffect>(Change::revive, fields); }
std::unique_ptr<Effect> dispel(EffectFields& fields) { return std::make_unique<Dispel>(fields); }

}  // namespace fray::engine::effects
