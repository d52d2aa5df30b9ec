#include "fray/engine/rules/actions/casting.hpp"
#include "fray/engine/rules/actors/statuses.hpp"
#include "fray/engine/rules/effects/applying.hpp"
#include "fray/engine/rules/effects/known_effects.hpp"

namespace fray::engine::effects {
namespace {

// An AI cannot tell what a status is really worth, so each counts as a share of the HP of its bearer or, where that
// is a giant, of its giver. One that ends with the turn counts for less.
std::int64_t gain_from(const StatusKind& status, const PlannedImpact& plan) {
  const Ledger& ledger = plan.target.actor().ledger;
  const Hp scale = std::min(ledger.max_hp(), plan.user.is_actor() ? plan.user.actor().ledger.max_hp() : limits::hp);
  // Invincibility is saved for a bad moment, and comes after the heals that it would block.
  if (status.invincible) return ledger.hp() < ledger.max_hp() / 2 ? (scale / 32) + 1 : 0;
  const std::int64_t worth = std::max(scale / (status.turns == 0 ? 16 : 8), 1);
  return status.harmful || status.stun ? -worth : worth;
}

class AddStatus final : public Effect {
 public:
  explicit AddStatus(EffectFields& fields)
      : status_(fields.status("status")), stacks_(fields.formula_or("stacks", 1, limits::stacks, 1)) {
    stacks_.least = 0;
    if (fields.has("turns")) turns_ = fields.formula("turns", 0, limits::duration);
    if (!fields.has("shield")) return;
    shield_ = fields.amount("shield");
    if (status_ != nullptr && !status_->shield)
      fields.fail("shield", R"(that status is no shield; give it "shield": 0)");
  }

  void apply(const Impact& impact) const override {
    const Evaluator evaluator = rolling(impact.world);
    const Scope scope = scope_of(impact);
    NewStatus added{*status_, turns_ ? evaluator.bounded(*turns_, scope) : status_->turns,
                    evaluator.bounded(stacks_, scope)};
    if (shield_) added.shield = evaluator.amount(*shield_, scope);
    if (added.stacks > 0 && added.shield != 0) add_status(impact.world, impact.user, impact.target, added);
  }

  bool rolls_dice() const override {
    return stacks_.formula.rolls_dice() || (turns_ && turns_->formula.rolls_dice()) ||
           (shield_ && shield_->rolls_dice());
  }

  std::int64_t worth(const PlannedImpact& plan) const override {
    if (shield_) return plan.in_combat ? plan.for_user(estimating(plan.world).amount(*shield_, scope_of(plan)) / 2) : 0;
    const bool is_new = std::ranges::count(plan.target.actor().statuses, status_, &StatusInstance::kind) == 0;
    return plan.in_combat && is_new ? plan.for_user(gain_from(*status_, plan)) : 0;
  }

 private:
  const StatusKind* status_;
  Bounded stacks_;
  std::optional<Bounded> turns_;
  std::optional<Formula> shield_;
};

enum class Sort : std::uint8_t { harmful, helpful, all };
constexpr auto names_of(Sort) { return name_list("harmful", "helpful", "all"); }

class RemoveStatuses final : public Effect {
 public:
  RemoveStatuses(const StatusKind* status, Sort sort, std::optional<Bounded> stacks = {})
      : status_(status), sort_(sort), stacks_(std::move(stacks)) {}

  void apply(const Impact& impact) const override {
    if (stacks_)
      return remove_stacks(impact.world, impact.target, *status_,
                           rolling(impact.world).bounded(*stacks_, scope_of(impact)));
    end_statuses(impact.world, impact.target, [this](const StatusInstance& status) { return removes(status); });
  }

  std::int64_t worth(const PlannedImpact& plan) const override {
    std::int64_t gain = 0;
    for (const StatusInstance& status : plan.target.actor().statuses) {
      if (!status.trait && !status.is_of_aura && removes(status)) gain -= gain_from(*status.kind, plan);
    }
    return plan.for_user(gain);
  }

  bool rolls_dice() const override { return stacks_ && stacks_->formula.rolls_dice(); }

 private:
  bool removes(const StatusInstance& status) const {
    if (status_ != nullptr) return status.kind == status_;
    return sort_ == Sort::all || status.kind->harmful == (sort_ == Sort::harmful);
  }

  const StatusKind* status_;
  Sort sort_;
  std::optional<Bounded> stacks_;
};

class Interrupt final : public Effect {
 public:
  void apply(const Impact& impact) const override { engine::interrupt(impact.world, impact.target); }

  std::int64_t worth(const PlannedImpact& plan) const override {
    const Entity& measure = plan.user.is_actor() ? plan.user : plan.target;
    return plan.target.actor().windups.empty() ? 0 : plan.for_user(-measure.actor().ledger.max_hp() / 4);
  }
};

}  // namespace

std::unique_ptr<Effect> status(EffectFields& fields) { return std::make_unique<AddStatus>(fields); }

std::unique_ptr<Effect> remove_status(EffectFields& fields) {
  const StatusKind* status = fields.status("remove_status");
  if (!fields.has("stacks")) return std::make_unique<RemoveStatuses>(status, Sort::all);
  return std::make_unique<RemoveStatuses>(status, Sort::all, fields.formula("stacks", 0, limits::stacks));
}

std::unique_ptr<Effect> cleanse(EffectFields& fields) {
  return std::make_unique<RemoveStatuses>(nullptr, fields.choice<Sort>("cleanse"));
}

std::unique_ptr<Effect> interrupt(EffectFields& fields) {
  fields.require_true("interrupt");
  return std::make_unique<Interrupt>();
}

}  // namespace fray::engine::effects
