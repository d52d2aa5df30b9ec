

#include "fray/engine/model/stats.hpp"
#include "fray/engine/rules/actors/belongings.hpp"
#include "fray/engine/rules/actors/reserve.hpp"
#include "fray/engine/rules/actors/statuses.hpp"
#include "fray/engine/rules/effects/applying.hpp"
#include "fray/engine/rules/effects/known_effects.hpp"
#include "fray/engine/rules/effects/unseen.hpp"

namespace fray::engine::effects {
namespace {

class Restore final : public Effect {
 public:
  explicit Restore(EffectFields& fields) : resource_(fields.resource("restore")), amount_(fields.amount("amount")) {}

  void apply(const Impact& impact) const override {
    // Only a script can give a plain number that is negative.
    const bool spends = amount_.constant() < 0 && impact.world.rules().spends_negative_restores;
    const Hp amount = spends ? amount_.constant() : rolling(impact.world).amount(amount_, scope_of(impact));
    gain(impact.world, impact.target, *resource_, amount);
  }

  std::int64_t worth(const PlannedImpact& plan) const override {
    const std::optional<int> held = find_count(plan.target.actor().resources, *resource_);
    const Hp mean = estimating(plan.world).amount(amount_, scope_of(plan));
    const int capacity = capacity_for(plan.world, plan.target, *resource_);
    if (!held || *held + mean > capacity) return 0;
    // What comes back by itself is worth getting only when it has run out in a fight.
    const bool comes_back = regen_of(plan.world, plan.target, *resource_) > 0;
    return !comes_back || (plan.in_combat && *held <= capacity / 4) ? plan.for_user(mean) : 0;
  }

  bool rolls_dice() const override { return amount_.rolls_dice(); }

 private:
  const Resource* resource_;
  Formula amount_;
};

// In their own order.
std::vector<int> some_options(const Prompt& prompt, int count, Roller roller) {
  std::vector<int> places;
  for (int place = 0; place < std::ssize(prompt.options); ++place) {
    if (!prompt.options[place].is_always_offered) places.push_back(place);
  }
  const auto drawable = static_cast<int>(places.size());
  if (count >= drawable) return {};
  for (int taken = 0; taken < count; ++taken) std::swap(places[taken], places[taken + roller.below(drawable - taken)]);
  places.resize(count);
  for (int place = 0; place < std::ssize(prompt.options); ++place) {
    if (prompt.options[place].is_always_offered) places.push_back(place);
  }
  std::ranges::sort(places);
  return places;
}

class Choose final : public Effect {
 public:
  explicit Choose(EffectFields& fields)
      : prompt_(fields.prompt("choose")), offer_(fields.number_or("offer", 1, limits::endless, limits::endless)) {}

  void apply(const Impact& impact) const override {
    std::vector<OpenPrompt>& prompts = impact.target.actor().prompts;
    const bool is_open = prompt_->shop && std::ranges::count(prompts, prompt_, &OpenPrompt::prompt) > 0;
    if (!impact.target.seat || is_open || std::ssize(prompts) >= limits::prompts) return;
    OpenPrompt open{prompt_, some_options(*prompt_, offer_, impact.world.roller(impact.target))};
    if (prompt_->is_of_reserve) {
      note_secret(impact.world, only(impact.target.team));
      open.candidates = reserve_of(impact.world, impact.target);
      if (open.candidates.empty()) return;
    }
    // A shop lasts only a turn, so it waits only behind those that are required.
    const auto is_required = [](const OpenPrompt& other) { return other.prompt->is_required; };
    const bool is_urgent = prompt_->shop || prompt_->is_required;
    prompts.insert(is_urgent ? std::ranges::find_if_not(prompts, is_required) : prompts.end(), std::move(open));
    impact.world.note(impact.target, aspect::prompt);
    if (prompt_->shop && impact.world.rules().shops_stop_queued_moves) {
      withdraw_queued(impact.world, *impact.target.seat, ActionKind::move);
    }
  }

  const Prompt* prompt() const override { return prompt_; }
  bool rolls_dice() const override { return offer_ != limits::endless; }

 private:
  const Prompt* prompt_;
  int offer_;
};

class Teach final : public Effect {
 public:
  explicit Teach(EffectFields& fields) : skill_(fields.skill("teach")) {}

  void apply(const Impact& impact) const override {
    std::vector<Slot>& slots = impact.target.actor().slots;
    if (const auto known = std::ranges::find(slots, skill_, &Slot::skill); known != slots.end()) {
      known->is_forgotten = false;
    } else if (std::ssize(slots) < limits::skill_slots) {
      slots.push_back({.skill = skill_});
      impact.world.note(impact.target, aspect::skills | aspect::readiness);
    }
  }

  std::int64_t worth(const PlannedImpact& plan) const override { return plan.for_user(1); }
  const Definition* gift() const override { return skill_; }

 private:
  const Ability* skill_;
};

// The effects that change one thing by one number, and that an AI takes whenever it can.
template <class Give>
class Gift final : public Effect {
 public:
  // Without a worth, it is worth its amount.
  Gift(Bounded amount, std::optional<int> worth, Give give) : amount_(std::move(amount)), worth_(worth), give_(give) {}

  void apply(const Impact& impact) const override {
    give_(impact, rolling(impact.world).bounded(amount_, scope_of(impact)));
  }

  std::int64_t worth(const PlannedImpact& plan) const override {
    return plan.for_user(worth_ ? *worth_ : estimating(plan.world).bounded(amount_, scope_of(plan)));
  }

  bool rolls_dice() const override { return amount_.formula.rolls_dice(); }

 private:
  Bounded amount_;
  std::optional<int> worth_;
  Give give_;
};

template <class Give>
std::unique_ptr<Effect> gift(Bounded amount, std::optional<int> worth, Give give) {
  return std::make_unique<Gift<Give>>(std::move(amount), worth, give);
}

}  // namespace

std::unique_ptr<Effect> restore(EffectFields& fields) { return std::make_unique<Restore>(fields); }

std::unique_ptr<Effect> spend(EffectFields& fields) {
  const Resource* resource = fields.resource("spend");
  return gift({fields.amount("amount")}, 0,
              [=](const Impact& impact, int amount) { gain(impact.world, impact.target, *resource, -amount); });
}

std::unique_ptr<Effect> teach(EffectFields& fields) { return std::make_unique<Teach>(fields); }

std::unique_ptr<Effect> forget(EffectFields& fields) {
  return gift({}, -1, [skill = fields.skill("forget")](const Impact& impact, int /*amount*/) {
    for (Slot& slot : impact.target.actor().slots) slot.is_forgotten |= slot.skill == skill;
  });
}

std::unique_ptr<Effect> change_stat(EffectFields& fields) {
  const Stat* stat = fields.stat("change_stat");
  return gift(fields.formula("by", -limits::hp, limits::hp), {}, [=](const Impact& impact, int by) {
    Actor& actor = impact.target.actor();
    const int before = base_stat(actor, *stat);
    const int least = stat->role == StatRole::plain ? -limits::hp : std::min(before, 1);
    entry_for(actor.stats, *stat) = std::max(as_stat(before + by), least);
    apply_stat_change(impact.world, impact.target, impact.use.source);
  });
}

std::unique_ptr<Effect> experience(EffectFields& fields) {
  return gift(fields.formula("experience", 0, limits::hp), 1,
              [](const Impact& impact, int amount) { gain_experience(impact.world, impact.target, amount); });
}

std::unique_ptr<Effect> choose(EffectFields& fields) { return std::make_unique<Choose>(fields); }

}  // namespace fray::engine::effects
