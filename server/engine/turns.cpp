#include "fray/engine/turns.hpp"

#include "fray/engine/health.hpp"
#include "fray/engine/life_cycle.hpp"
#include "fray/engine/outcome.hpp"
#include "fray/engine/scheduler.hpp"

namespace fray::engine {
namespace {

bool a_seat_will_act(const World& world) {
  return std::ranges::any_of(world.entities,
                             [](const Entity& entity) { return entity.seat && entity.pace.due != never; });
}

}  // namespace

void run_turns(World& world) {
  for (int turns = 0;; ++turns) {
    if (const auto outcome = decided_outcome(world)) return finish_battle(world, *outcome);
    if (turns == limits::turns_per_step) break;
    Entity* entity = next_turn(world);
    if (entity == nullptr) return finish_battle(world, {.reason = Ending::stalemate});
    if (entity->seat) {
      world.turn = {*entity->seat, entity->id};
      return world.emit(event::TurnOpened{*entity->seat, entity->id});
    }
    close_turn(world, *entity, update(world, *entity));
  }
  world.unattended_steps = a_seat_will_act(world) ? 0 : world.unattended_steps + 1;
  if (world.unattended_steps == limits::unattended_steps) finish_battle(world, {.reason = Ending::stalemate});
}

void close_turn(World& world, Entity& entity, int cost) {
  settle_ledgers(world);
  if (entity.is_actor()) {
    for (Slot& slot : entity.actor().slots) slot.active = false;
  }
  if (entity.pace.due == world.tick) {
    entity.pace.spend(world.tick, cost);
    book_turn(world, entity);
  }
  if (world.turn) world.emit(event::TurnEnded{entity.id});
  world.turn.reset();
}

}  // namespace fray::engine
