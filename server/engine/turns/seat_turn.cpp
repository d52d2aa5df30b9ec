#include "fray/engine/turns/seat_turn.hpp"

#include "fray/engine/rules/actions/actions.hpp"
#include "fray/engine/turns/turns.hpp"

namespace fray::engine {

bool takes_back(const Entity& entity, const Action& action) {
  return action.kind == ActionKind::cancel && ability_of(entity, action) != nullptr &&
         entity.actor().slots[action.slot].active;
}

EntityId actor_for(const World& world, const Action& action) {
  if (action.actor != EntityId::none) return action.actor;
  if (action.kind != ActionKind::cancel) return world.acting.waiting.front();
  for (const EntityId id : world.acting.members) {
    if (takes_back(world.get(id), action)) return id;
  }
  return world.acting.waiting.front();
}

Action with_actor(const World& world, Action action) {
  action.actor = actor_for(world, action);
  return action;
}

void act(World& world, CancelHistory& history, const Action& action) {
  if (action.kind == ActionKind::end_turn) return make_all_wait(world);
  const Action named = with_actor(world, action);
  const Entity& entity = world.get(named.actor);
  if (cost_of(world, entity, named) == 0) ++world[*world.acting.seat].free_actions;
  takes_back(entity, named) ? history.cancel(world, named) : history.perform(world, named);
}

void make_casts_final(World& world, CancelHistory& history) {
  history = {};
  world.indexes.scaled.clear();
}

}  // namespace fray::engine
