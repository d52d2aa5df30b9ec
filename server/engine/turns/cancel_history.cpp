#include "fray/engine/turns/cancel_history.hpp"

#include <algorithm>

#include "fray/engine/rules/actions/actions.hpp"
#include "fray/engine/turns/turns.hpp"

namespace fray::engine {
void CancelHistory::perform(World& world, const Action& action) {
  Entity& entity = world.get(action.actor);
  if (!before_ && !has_given_up_ && can_be_cancelled(world.acting, entity, action)) before_ = snapshot_of(world);
  if (!before_) return take_action(world, entity, action);
  past_.push_back(take_and_remember(world, action));
}

void CancelHistory::cancel(World& world, const Action& cancel) {
  const auto cast = std::ranges::find_if(past_, [&](const PastAction& past) {
    return past.action.kind == ActionKind::cast && past.action.actor == cancel.actor && past.action.slot == cancel.slot;
  });
  World next = *before_;
  next.step.meter = world.step.meter;
  CancelHistory history;
  for (const PastAction& past : past_) {
    if (&past != &*cast) history.perform(next, past.action);
  }
  // The step has only the news of the cancel, not that of playing the actions again.
  world.step.meter.count_calls_of(next.step.meter);
  next.step = std::move(world.step);
  next.effort() += effort_of::actor_turn * std::ssize(past_);
  next.seating() = std::move(world.seating());

  const Entity& caster = world.get(cancel.actor);
  next.emit(event::Cancelled{{caster.id, cancel.slot, ability_of(caster, cancel)}}, caster.seen_by);
  tell_revisions(world, next);
  world = std::move(next);
  *this = std::move(history);
}

void CancelHistory::give_up() {
  *this = {};
  has_given_up_ = true;
}

std::vector<Action> CancelHistory::actions() const {
  std::vector<Action> actions;
  actions.reserve(past_.size());
  for (const PastAction& past : past_) actions.push_back(past.action);
  return actions;
}

std::size_t CancelHistory::bytes() const {
  std::size_t bytes = list_bytes(past_);
  for (const PastAction& past : past_) bytes += list_bytes(past.reached);
  return bytes;
}

void tell_revisions(const World& old, World& next) {
  for (const auto& [name, kind] : next.pack().variables) {
    const VariableValue* before = find_value(old.variables, name);
    const VariableValue* now = find_value(next.variables, name);
    if (before != nullptr && now != nullptr ? *before != *now : before != now)
      next.step.variables_changed = next.step.variables_changed.value_or(0) | audience_of(kind.shown, no_team);
  }
  for (const Entity& entity : next.entities) {
    const Entity* before = old.find(entity.id);
    if (before == nullptr || entity != *before)
      next.emit(event::Revised{{std::make_shared<Entity>(entity)}}, entity.seen_by);
  }
}

}  // namespace fray::engine
