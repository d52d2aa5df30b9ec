#include <algorithm>

#include "fray/engine/rules/deployment.hpp"
#include "fray/engine/rules/outcome.hpp"
#include "fray/engine/rules/rounds.hpp"
#include "fray/engine/turns/orders.hpp"
#include "fray/engine/turns/resolving.hpp"
#include "fray/engine/turns/scheduler.hpp"
#include "fray/engine/turns/turn_mode.hpp"
#include "fray/engine/turns/turns.hpp"

namespace fray::engine {
namespace {

class OrderedTurns : public TurnMode {
 public:
  bool finish_turns(World& world, History& history) const override {
    if (!world.acting.seat) return true;
    const Seats seats = seats_in_turn(world);
    each_seat(seats, [&](Seat seat) { follow_orders(world, history, seat); });
    if (is_turn_open(world, world.acting) && !world.in_real_time()) {
      each_seat(seats, [&](Seat seat) { list_open_turn(world, seat); });
      return false;
    }
    history.of_turn = {};
    close_turn(world);
    return true;
  }

  bool call_waves(World& world, History& /*history*/) const override {
    if (is_a_round_due(world)) begin_rounds(world);
    return !is_a_wave_due(world) || bring_waves(world);
  }
  bool let_in(World& world, History& /*history*/, Seat seat) const override { return bring_in(world, seat); }

  void resign(World& world, History& history, Seat seat) const override {
    make_casts_final(world, history);
    withdraw_seat(world, seat);
    drop_those_who_cannot_act(world);
  }

  bool play_next(World& world, History& /*history*/, int& /*turns*/) const override {
    if (!world.in_real_time() && seats_that_must_answer(world) != 0) return false;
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
    // Such a turn is played to its end, so its booking need not be found stale afterwards.
    if (booking->kind == BookingKind::unseated && !world.seals_choices()) world.indexes.queue.pop();
    play_booking(world, *booking);
    return true;
  }
};

class SimultaneousTurns final : public OrderedTurns {
 public:
  bool finish_turns(World& world, History& history) const override {
    if (world.acting.members.empty()) return true;
    const Seats seats = seats_in_turn(world);
    each_seat(seats, [&](Seat seat) { follow_orders(world, history, seat); });
    bool are_all_in = seats_that_must_answer(world) == 0;
    each_seat(seats, [&](Seat seat) { are_all_in &= first_awaited(world, seat) == EntityId::none; });
    if (!are_all_in && !decided_outcome(world)) {
      list_open_turns(world);
      return false;
    }
    resolve_round(world, history);
    return true;
  }

  void reach_in(World& world, const Entity& /*entity*/, const std::function<void()>& change) const override {
    std::vector<EntityId> before = world.acting.members;
    std::erase_if(before, [&](EntityId id) { return !world.get(id).alive(); });
    change();
    for (const EntityId id : world.acting.members) {
      if (!std::ranges::binary_search(before, id)) let_choose(world, world.get(id));
    }
  }
};

}  // namespace

const TurnMode& simultaneous_turns() {
  static const SimultaneousTurns mode;
  return mode;
}

const TurnMode& ordered_turns() {
  static const OrderedTurns mode;
  return mode;
}

}  // namespace fray::engine
