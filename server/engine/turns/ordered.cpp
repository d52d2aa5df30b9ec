#include <algorithm>
#include <optional>

#include "fray/engine/rules/actions/casting.hpp"
#include "fray/engine/rules/actors/death.hpp"
#include "fray/engine/rules/hooks.hpp"
#include "fray/engine/rules/objects/objects.hpp"
#include "fray/engine/rules/outcome.hpp"
#include "fray/engine/turns/orders.hpp"
#include "fray/engine/turns/scheduler.hpp"
#include "fray/engine/turns/turn_mode.hpp"
#include "fray/engine/turns/turns.hpp"

namespace fray::engine {
namespace {

// The next tick on which the scenario itself does something.
Tick next_alarm(const World& world) {
  const Scenario& scenario = world.scenario();
  Tick alarm = scenario.victory == Victory::survive ? scenario.survive_ticks : never;
  if (world.waves_called < std::ssize(scenario.waves)) {
    alarm = std::min(alarm, scenario.waves[world.waves_called].tick.value_or(never));
  }
  return alarm > world.tick ? alarm : never;
}

void run_start_hook(World& world, Entity& entity) {
  entity.starts = never;
  world.effort() += effort_of::actor_turn;
  world.usage = {};
  run_hook(world, entity, &Hooks::on_start);
  settle_ledgers(world);
}

void play_booking(World& world, const Booking& booking) {
  Entity& entity = world.get(booking.id);
  switch (booking.kind) {
    case BookingKind::start:
      return run_start_hook(world, entity);
    case BookingKind::windup:
      world.usage = {};
      return fire_due_windups(world, entity);
    case BookingKind::unseated:
      if (Object* object = std::get_if<Object>(&entity.body)) return play_turn(world, entity, *object);
      return play_monster_turn(world, entity);
    case BookingKind::seated:
      return open_turn(world, entity);
  }
}

class OrderedTurns final : public TurnMode {
 public:
  bool finish_turns(World& world, CancelHistory& history) const override {
    if (!world.acting.seat) return true;
    follow_orders(world, history);
    if (is_turn_open(world) && !world.in_real_time()) {
      await_choice(world);
      return false;
    }
    history = {};
    close_turn(world);
    return true;
  }

  bool play_next(World& world) const override {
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
    if (next != alarm) play_booking(world, *booking);
    return true;
  }
};

}  // namespace

const TurnMode& ordered_turns() {
  static const OrderedTurns mode;
  return mode;
}

}  // namespace fray::engine
