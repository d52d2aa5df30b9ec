#include "fray/engine/turns/loop.hpp"

#include "fray/engine/actions/casting.hpp"
#include "fray/engine/actors/damage.hpp"
#include "fray/engine/hooks.hpp"
#include "fray/engine/life_cycle.hpp"
#include "fray/engine/outcome.hpp"
#include "fray/engine/scheduler.hpp"
#include "fray/engine/turns/orders.hpp"
#include "fray/engine/turns/turns.hpp"
#include "fray/engine/worlds/deployment.hpp"

namespace fray::engine {
namespace {

constexpr std::int64_t effort_per_step = std::int64_t{limits::turns_per_step} * effort::actor_turn;

bool a_seat_will_act(const World& world) {
  const auto stuns_for_good = [](const Condition& status) { return status.kind->stun && !status.turns; };
  return std::ranges::any_of(world.entities, [&](const Entity& entity) {
    return entity.seat && entity.pace.due != never && std::ranges::none_of(entity.actor().statuses, stuns_for_good);
  });
}

void cut_off(World& world) {
  world.cut_off = true;
  world.unattended_steps = world.in_real_time() || a_seat_will_act(world) ? 0 : world.unattended_steps + 1;
  if (world.unattended_steps == limits::unattended_steps) finish_battle(world, {.reason = Ending::stalemate});
}

// The next tick on which the scenario itself does something.
Tick next_alarm(const World& world) {
  const Scenario& scenario = world.scenario();
  Tick alarm = scenario.victory == Victory::survive ? scenario.survive_ticks : never;
  if (world.waves_called < std::ssize(scenario.waves)) {
    alarm = std::min(alarm, scenario.waves[world.waves_called].tick.value_or(never));
  }
  return alarm > world.tick ? alarm : never;
}

void announce(World& world) {
  const std::vector<EntityId>& waiting = world.acting.waiting;
  if (world.turn && world.turn->actors == waiting) return;
  world.turn = {*world.acting.seat, waiting.front(), waiting};
  world.emit(announcement(world));
}

// False if it waits for the seat to choose.
bool play_seat_turn(World& world, SeatTurn& turn) {
  follow_orders(world, turn);
  if (is_turn_open(world) && !world.in_real_time()) {
    announce(world);
    return false;
  }
  turn = {};
  close_turn(world);
  return true;
}

void run_start_hook(World& world, Entity& entity) {
  entity.starts = never;
  world.effort += effort::actor_turn;
  world.acting.renew_allowances();
  run_hook(world, entity, &Hooks::on_start);
  settle_ledgers(world);
}

// False if there is nothing more to do for now.
bool take_next(World& world) {
  const std::optional<Booking> booking = next_booking(world);
  const Tick alarm = next_alarm(world);
  const Tick next = std::min(booking ? booking->tick : never, alarm);
  if (world.in_real_time() && next > world.clock) {
    advance_to(world, world.clock);
    return false;
  }
  if (next == never) {
    finish_battle(world, {.reason = Ending::stalemate});
    return false;
  }
  advance_to(world, next);
  if (next == alarm) return true;
  Entity& entity = world.get(booking->id);
  switch (booking->phase) {
    case Phase::start:
      run_start_hook(world, entity);
      break;
    case Phase::windup:
      world.acting.renew_allowances();
      fire_due_windups(world, entity);
      break;
    case Phase::unseated:
      update(world, entity);
      break;
    case Phase::seated:
      open_turn(world, entity);
  }
  return true;
}

}  // namespace

void play_on(World& world, SeatTurn& turn) {
  world.cut_off = false;
  do {
    if (world.acting.seat && !play_seat_turn(world, turn)) return;
    if (conclude(world)) return;
    if (world.effort >= effort_per_step) return cut_off(world);
    bring_reinforcements(world);
  } while (take_next(world));
}

}  // namespace fray::engine
