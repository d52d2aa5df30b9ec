#include "fray/engine/rules/actions/conditions.hpp"

#include "fray/engine/rules/actions/actions.hpp"
#include "fray/engine/rules/actions/aiming.hpp"
#include "fray/engine/rules/actions/walking.hpp"
#include "fray/engine/rules/formulas/evaluator.hpp"
#include "fray/engine/rules/holdings.hpp"
#include "fray/engine/rules/script_calls.hpp"

namespace fray::engine {
namespace {

// An action as its conditions see it, with none but those whom its team sees as targets.
class Question {
 public:
  Question(const World& world, Effort& effort, const Entity& entity, const Action& action, Conditions which)
      : world_(world), effort_(effort), entity_(entity), action_(action), which_(which), kind_(action.kind) {
    if (kind_ == ActionKind::cast || kind_ == ActionKind::use) ability_ = ability_of(entity, action);
    if (const Item* item = item_of(entity, action)) use_.occasion.item = {item->what, entity.id, item->serial};
    use_.occasion.source = kind_ == ActionKind::cast ? Reference{ability_} : use_.occasion.item;
    if (kind_ == ActionKind::move && action.direction) {
      use_.aim = entity.at + offset(*action.direction);
      target_ = enemy_ahead(world, entity, *action.direction);
      if (target_ != nullptr) kind_ = ActionKind::attack;
    }
    if (which == Conditions::on_the_aim) take_aim();
  }

  Verdict answer() {
    Verdict refusal;
    each_holding(world_, entity_, [&](const Holding& holding) {
      for (const Restriction& restriction : holding.passives->restrictions) {
        if (!refusal && restriction.actions.has(kind_) && passes_filter(restriction.tag, use_.occasion.source.what))
          refusal = check(restriction, holding.own(use_.occasion, entity_));
      }
    });
    if (refusal) return refusal;
    if (ability_ != nullptr) return check_own(ability_->conditions, ability_->effects);
    const std::vector<OpenPrompt>& prompts = entity_.actor().prompts;
    if (kind_ != ActionKind::choose || prompts.empty() || action_.option < 0 ||
        action_.option >= prompts.front().size())
      return {};
    const Option& option = prompts.front()[action_.option];
    return check_own(option.conditions, option.effects);
  }

 private:
  void take_aim() {
    if (ability_ != nullptr) {
      const Aim aim = aim_of(world_, entity_, *ability_, action_);
      if (aim.direction) use_.aim = entity_.at + offset(*aim.direction);
      if (may_end_out_of_sight(world_, entity_, *ability_, aim)) {
        knows_targets_ = false;
        return;
      }
      const Use aimed = use_of(world_, effort_, entity_, *ability_, aim);
      use_.aim = aimed.aim;
      for (const Target& target : aimed.targets) {
        if (find_seen(world_, entity_, target.id) != nullptr) use_.targets.push_back(target);
      }
      const Entity* there = aim.target != EntityId::none ? &world_.get(aim.target) : world_.actor_at(aimed.aim);
      target_ = there != nullptr ? find_seen(world_, entity_, there->id) : nullptr;
      return;
    }
    if (action_.kind == ActionKind::attack || action_.kind == ActionKind::give) target_ = &world_.get(action_.target);
    if (action_.kind == ActionKind::choose)
      target_ = world_.find(entity_.actor().prompts.front().candidate(action_.option));
    if (action_.kind == ActionKind::march) use_.aim = *action_.at;
    if (target_ == nullptr && kind_ != ActionKind::move && kind_ != ActionKind::march) target_ = &entity_;
    if (target_ == nullptr) return;
    use_.aim = target_->at;
    use_.targets.push_back({target_->id});
  }

  Verdict check(const Condition& condition, const Occasion& occasion) {
    if (condition.reads_the_aim() != (which_ == Conditions::on_the_aim)) return {};
    if (condition.script != nullptr) {
      Use use = use_;
      use.occasion = occasion;
      return ask_condition_script(world_, effort_, condition, use);
    }
    const Entity none = nobody();
    const Scope scope{entity_, target_ != nullptr ? *target_ : none, occasion, use_.aim};
    return condition.formula && estimating(world_).holds(condition.formula, scope) ? Verdict()
                                                                                   : illegal(condition.refusal);
  }

  Verdict check_own(const std::vector<Condition>& conditions, const Effects& effects) {
    for (const Condition& condition : conditions) {
      if (Verdict refusal = check(condition, use_.occasion)) return refusal;
    }
    if (which_ != Conditions::on_the_aim || !knows_targets_) return {};
    for (const Clause& clause : effects) {
      if (clause.condition || clause.chance < 100) continue;
      if (Verdict refusal = clause.effect->refusal(world_, effort_, use_)) return refusal;
    }
    return {};
  }

  const World& world_;
  Effort& effort_;
  const Entity& entity_;
  const Action& action_;
  Conditions which_;
  // A move onto an enemy counts as an attack.
  ActionKind kind_;
  const Ability* ability_ = nullptr;
  const Entity* target_ = nullptr;
  bool knows_targets_ = true;
  Use use_{{Cause::skill, entity_.id}, entity_.at, entity_.at};
};

}  // namespace

Verdict ask_conditions(const World& world, Effort& effort, const Entity& entity, const Action& action,
                       Conditions which) {
  return Question(world, effort, entity, action, which).answer();
}

}  // namespace fray::engine
