#include "fray/engine/turns/seat_turn.hpp"

#include "fray/engine/rules/actions/actions.hpp"
#include "fray/engine/turns/answers.hpp"
#include "fray/engine/turns/choices.hpp"
#include "fray/engine/turns/turns.hpp"

namespace fray::engine {

namespace {

void end_turn(World& world, History& history, Seat seat) {
  if (world.has_loose_turns()) return history.shared.act(world, seat, {.kind = ActionKind::end_turn});
  if (!world.has_fixed_turns()) return make_all_wait(world);
  // Other seats share the turn, and may yet cancel something in it.
  for (const EntityId id : std::vector(world.acting.waiting)) {
    if (!is_awaited(world, seat, id)) continue;
    const Action pass{.kind = ActionKind::end_turn, .actor = id};
    world.seals_choices() ? seal(world, seat, pass) : history.of_turn.perform(world, pass);
  }
}

}  // namespace

bool takes_back(const World& world, const Entity& entity, const Action& action) {
  if (action.kind != ActionKind::cancel) return false;
  if (world.seals_choices()) return unseals(world, entity, action);
  if (action.slot == slot_of_march) return world.acting.has_marched(entity.id);
  return ability_of(entity, action) != nullptr && entity.actor().slots[action.slot].active;
}

EntityId actor_for(const World& world, Seat seat, const Action& action) {
  if (action.actor != EntityId::none) return action.actor;
  if (const Entity* asked = one_to_answer(world, seat)) return asked->id;
  if (action.kind != ActionKind::cancel) return first_awaited(world, seat);
  const Acting& turn = world.acting_of(seat);
  for (const EntityId id : action.slot == slot_of_march ? turn.waiting : turn.members) {
    if (world.get(id).seat == seat && takes_back(world, world.get(id), action)) return id;
  }
  return first_awaited(world, seat);
}

Action with_actor(const World& world, Seat seat, Action action) {
  action.actor = actor_for(world, seat, action);
  return action;
}

void act(World& world, History& history, Seat seat, const Action& action) {
  if (one_to_answer(world, seat) != nullptr) return answer(world, history, seat, action);
  if (action.kind == ActionKind::end_turn) return end_turn(world, history, seat);
  const bool is_loose = world.has_loose_turns();
  const Action named = with_actor(world, seat, action);
  const Entity& entity = world.get(named.actor);
  if (cost_of(world, entity, named) == 0) ++world[seat].free_actions;
  if (world.seals_choices()) return seal(world, seat, named);
  if (takes_back(world, entity, named))
    return is_loose ? history.shared.cancel(world, named) : history.of_turn.cancel(world, named);
  if (is_loose) return history.shared.act(world, seat, named);
  history.of_turn.perform(world, named);
}

void time_out(World& world, History& history, Seat seat) {
  // An answer may open another prompt, and so on for ever.
  for (int answers = 0; answers < limits::prompts && one_to_answer(world, seat) != nullptr; ++answers) {
    const std::optional<Action> first = first_answer(world, world.effort(), *one_to_answer(world, seat));
    if (!first) return;
    answer(world, history, seat, *first);
    if (world.seals_choices()) return;
  }
  if (first_awaited(world, seat) != EntityId::none && one_to_answer(world, seat) == nullptr)
    end_turn(world, history, seat);
}

void make_casts_final(World& world, History& history) {
  if (history.of_turn.before() != nullptr) world.step.must_hear |= only(world.team_of(world.acting.seat.value()));
  history.of_turn = {};
  history.shared.forget(world);
  world.indexes.scaled.clear();
}

}  // namespace fray::engine
