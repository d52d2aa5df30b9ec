#include "fray/engine/turns/turn_checker.hpp"

#include <algorithm>

#include "fray/engine/model/script.hpp"
#include "fray/engine/rules/actions/actions.hpp"
#include "fray/engine/turns/answers.hpp"
#include "fray/engine/turns/choices.hpp"
#include "fray/engine/turns/past_action.hpp"
#include "fray/engine/turns/turns.hpp"

namespace fray::engine {
namespace {

constexpr std::string_view no_free_actions_left = "this turn has no free actions left";
const Refusal lethal_refold = illegal("folding the ledger again would change who is alive");

bool may_fail_to_refold(const World& world, const Entity& entity, const Action& action) {
  // Each of a march's cells would need a trial. Its factor stays, as for what dice would do.
  if (action.kind == ActionKind::march) return false;
  // Under the other rule nobody dies before the ledger is settled, whatever its amounts are.
  if (world.pack().death != DeathRule::at_once) return false;
  const bool reach_far = world.pack().uses.reach_far;
  if (!world.scaled_of(*entity.seat).list.empty())
    return action.kind != ActionKind::wait && (reach_far || !is_walk(world, entity, action));
  const Ability* skill = action.kind == ActionKind::cast ? ability_of(entity, action) : nullptr;
  return skill != nullptr && skill->cancellable && (reach_far || skill->effects.size() > 1) &&
         std::ranges::any_of(skill->effects, [](const Clause& clause) { return clause.effect->scales(); });
}

bool has_script(const World& world, Seat seat, const Action& action) {
  if (world.pack().scripts.empty() || action.kind == ActionKind::end_turn) return false;
  const Entity& entity = world.get(actor_for(world, seat, action));
  const auto any_in = [](const Effects& effects) {
    return std::ranges::any_of(effects, [](const Clause& clause) { return clause.effect->is_scripted(); });
  };
  if (action.kind == ActionKind::choose) return any_in(entity.actor().prompts.front()[action.option].effects);
  return (action.kind == ActionKind::cast || action.kind == ActionKind::use) &&
         any_in(ability_of(entity, action)->effects);
}

}  // namespace

Verdict TurnChecker::check(const Action& action) {
  if (const Entity* asked = one_to_answer(world_, seat_)) return check_answer(world_, meter_.effort, *asked, action);
  if (action.kind == ActionKind::end_turn) return {};
  const Acting& turn = world_.acting_of(seat_);
  const EntityId id = actor_for(world_, seat_, action);
  if (!turn.includes(id) || world_.get(id).seat != seat_) return out_of_turn("it is not that actor's turn");
  const Entity& entity = world_.get(id);
  if (action.kind == ActionKind::cancel) {
    if (is_spent()) return no_cancel(no_free_actions_left);
    const bool is_of_march = action.slot == slot_of_march;
    if (!is_of_march && ability_of(entity, action) == nullptr) return no_cancel("there is no skill in that slot");
    if (takes_back(world_, entity, action)) return check_cancel(with_actor(world_, seat_, action));
    if (is_of_march) return no_cancel("that actor has no march to take back; to cancel a skill, give its slot");
  }
  if (!is_awaited(world_, seat_, id)) return out_of_turn("that actor has had its turn");
  return check_of_awaited(entity, action);
}

Verdict TurnChecker::check_of_awaited(const Entity& entity, const Action& action) {
  if (Verdict refusal = engine::check(world_, meter_.effort, entity, action)) return refusal;
  return check_consequences(entity, action);
}

Verdict TurnChecker::check_cancel(const Action& cancel) {
  if (world_.seals_choices()) return {};
  if (world_.has_loose_turns()) return history_.shared.check_cancel(world_, cancel);
  if (!cancels_) cancels_ = std::make_unique<CancelChecker>(world_, history_.of_turn, meter_);
  return cancels_->check(cancel);
}

Verdict TurnChecker::check_consequences(const Entity& entity, const Action& action) {
  if (is_spent() && cost_of(world_, entity, action) == 0) return illegal(no_free_actions_left);
  if (world_.seals_choices()) {
    const Entity* later = after_choices_of(entity);
    return later != nullptr ? engine::check(world_, meter_.effort, *later, action) : Verdict();
  }
  if (may_fail_to_refold(world_, entity, action) && fails_to_refold(entity.id, action)) return lethal_refold;
  return {};
}

const Entity* TurnChecker::after_choices_of(const Entity& entity) {
  if (std::exchange(chooser_, entity.id) != entity.id) {
    std::optional<Entity> after = after_its_choices(world_, entity);
    after_choices_ = after ? std::make_unique<Entity>(std::move(*after)) : nullptr;
  }
  return after_choices_.get();
}

bool TurnChecker::fails_to_refold(EntityId actor, const Action& action) {
  World& trial = trial_.start(meter_);
  trial.usage.scripts.is_exhausted = true;
  Action named = action;
  named.actor = actor;
  const bool reveals = take_and_observe(trial, named).reveals_anything() || trial.step.action.touched_unseen;
  return trial.step.action.refold_failed && !(reveals && world_.rules().refolds_by_knowledge);
}

Verdict TurnChecker::check_with_scripts(const Action& action) {
  if (Verdict refusal = check(action)) {
    if (refusal->of_script && refusal->of_script->error) meter_.script_errors.push_back(*refusal->of_script->error);
    if (refusal->of_script) {
      for (const std::string& line : refusal->of_script->printed) add_printed(meter_.printed, line);
    }
    return refusal;
  }
  // A sealed choice is played in another state than this, and an answer outside the turn.
  if (world_.seals_choices() || one_to_answer(world_, seat_) != nullptr || !has_script(world_, seat_, action))
    return {};
  World& trial = trial_.start(meter_);
  take_action(trial, trial.get(actor_for(world_, seat_, action)), action);
  meter_.effort = trial.effort();
  const ActionNotes& notes = trial.step.action;
  if (!notes.own_script_failed && (!notes.refold_failed || world_.rules().refolds_by_knowledge)) return {};

  meter_.count_calls_of(trial.step.meter);
  if (!notes.own_script_failed) return lethal_refold;
  meter_.script_errors = std::move(trial.step.meter.script_errors);
  meter_.printed = std::move(trial.step.meter.printed);
  return illegal(refusal_of_failed_script);
}

}  // namespace fray::engine
