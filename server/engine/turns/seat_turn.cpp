#include "fray/engine/turns/seat_turn.hpp"

#include "fray/engine/actions/actions.hpp"
#include "fray/engine/turns/turns.hpp"

namespace fray::engine {
namespace {

constexpr std::string_view no_free_actions_left = "this turn has no free actions left";

constexpr Refusal lethal_refold = illegal("folding the ledger again would change who is alive");

bool takes_back(const Entity& entity, const Action& action) {
  return action.kind == ActionKind::cancel && ability_of(entity, action) != nullptr &&
         entity.actor().slots[action.slot].active;
}

bool may_refold(const World& world, const Entity& entity, const Action& action) {
  if (!world.acting.scaled.empty()) return action.kind != ActionKind::wait;
  const Ability* skill = action.kind == ActionKind::cast ? ability_of(entity, action) : nullptr;
  return skill != nullptr && skill->cancellable && skill->effects.size() > 1 &&
         std::ranges::any_of(skill->effects, [](const Clause& clause) { return clause.effect->scales(); });
}

bool fails_to_refold(World trial, const Action& action) {
  trial.acting.script_work = limits::script_work;
  take_action(trial, trial.get(action.actor), action);
  return trial.acting.refold_failed;
}

bool has_script(const World& world, const Action& action) {
  if (world.pack().scripts.empty() || action.kind == ActionKind::end_turn) return false;
  const Entity& entity = world.get(actor_for(world, action));
  const auto any_in = [](const Effects& effects) {
    return std::ranges::any_of(effects, [](const Clause& clause) { return clause.effect->is_scripted(); });
  };
  if (action.kind == ActionKind::choose)
    return any_in(entity.actor().offers.front().prompt->options[action.option].effects);
  return (action.kind == ActionKind::cast || action.kind == ActionKind::use) &&
         any_in(ability_of(entity, action)->effects);
}

Action with_actor(const World& world, Action action) {
  action.actor = actor_for(world, action);
  return action;
}

}  // namespace

EntityId actor_for(const World& world, const Action& action) {
  if (action.actor != EntityId::none) return action.actor;
  for (const EntityId id : world.acting.members) {
    if (takes_back(world.get(id), action)) return id;
  }
  return world.acting.waiting.front();
}

Verdict SeatTurn::check(const World& world, const Action& action) const {
  if (action.kind == ActionKind::end_turn) return {};
  const EntityId id = actor_for(world, action);
  if (!world.acting.includes(id)) return out_of_turn("it is not that actor's turn");
  const Entity& entity = world.get(id);
  const bool is_spent = free_actions >= limits::free_actions_per_turn;
  if (action.kind == ActionKind::cancel) {
    if (is_spent) return no_cancel(no_free_actions_left);
    if (ability_of(entity, action) == nullptr) return no_cancel("there is no skill in that slot");
    if (takes_back(entity, action)) return takeback.check_cancel(world, with_actor(world, action));
  }
  if (!world.acting.awaits(id)) return out_of_turn("that actor has had its turn");
  if (const Verdict refusal = engine::check(world, entity, action)) return refusal;
  if (is_spent && cost_of(world, entity, action) == 0) return illegal(no_free_actions_left);
  if (may_refold(world, entity, action) && fails_to_refold(world, with_actor(world, action))) {
    return lethal_refold;
  }
  return {};
}

Verdict SeatTurn::check_with_scripts(const World& world, const Action& action) const {
  if (const Verdict refusal = check(world, action)) return refusal;
  if (!has_script(world, action)) return {};
  World trial = world;
  take_action(trial, trial.get(actor_for(world, action)), action);
  world.effort = trial.effort;
  if (!trial.acting.own_script_failed) return trial.acting.refold_failed ? lethal_refold : Verdict();
  world.script_errors = std::move(trial.script_errors);
  return illegal("that action's script failed; the server's log says where");
}

void SeatTurn::act(World& world, const Action& action) {
  if (action.kind == ActionKind::end_turn) {
    while (!world.acting.waiting.empty()) take_action(world, world.get(world.acting.waiting.front()), Action::wait());
    return;
  }
  const Action named = with_actor(world, action);
  const Entity& entity = world.get(named.actor);
  if (cost_of(world, entity, named) == 0) ++free_actions;
  takes_back(entity, named) ? takeback.cancel(world, named) : takeback.perform(world, named);
}

void SeatTurn::seal(World& world) {
  takeback = {};
  world.acting.scaled.clear();
}

}  // namespace fray::engine
