#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

#include "fray/engine/rules/deployment.hpp"
#include "fray/engine/rules/outcome.hpp"
#include "fray/engine/rules/rounds.hpp"
#include "fray/engine/turns/loose/bot_pace.hpp"
#include "fray/engine/turns/loose/clocks.hpp"
#include "fray/engine/turns/loose/groups.hpp"
#include "fray/engine/turns/orders.hpp"
#include "fray/engine/turns/turn_mode.hpp"
#include "fray/engine/turns/turns.hpp"

namespace fray::engine {
namespace {

Seats seats_in_a_turn(const World& world) {
  Seats seats = 0;
  for (const SeatClock& clock : world.clocks) seats |= clock.turn.seat ? only(*clock.turn.seat) : 0;
  return seats;
}

bool has_the_scenario_news(const World& world) { return is_a_wave_due(world) || is_a_round_due(world); }

// The loop around the mode has something to do first.
bool is_loop_needed(const World& world) {
  return decided_outcome(world) || needs_a_continue(world) ||
         (world.crowded_at != world.scenario_tick() && has_the_scenario_news(world));
}

class LooseTurns final : public TurnMode {
 public:
  bool finish_turns(World& world, History& history) const override {
    // One seat's orders may end another's turn.
    for (bool is_quiet = false; !is_quiet;) {
      const std::size_t told = world.step.events.size();
      each_seat(seats_in_a_turn(world), [&](Seat seat) {
        follow_orders(world, history, seat);
        if (!is_turn_open(world, world.acting_of(seat))) history.shared.close_turn(world, seat);
      });
      is_quiet = world.step.events.size() == told;
    }
    each_seat(seats_in_a_turn(world), [&](Seat seat) { list_open_turn(world, seat); });
    return true;
  }

  bool call_waves(World& world, History& history) const override {
    // A wave or a round comes between someone's turns.
    if (!has_the_scenario_news(world) || (seats_that_pass_time(world) & ~seats_in_a_turn(world)) == 0) return true;
    history.shared.bring_waves(world);
    return !is_a_wave_due(world);
  }

  bool let_in(World& world, History& history, Seat seat) const override { return history.shared.let_in(world, seat); }
  void resign(World& world, History& history, Seat seat) const override { history.shared.resign(world, seat); }

  // Each group has a go, so that friends who travel together stay together.
  bool play_next(World& world, History& history, int& turns) const override {
    bool has_played = false;
    const auto may_go_on = [&](bool is_first) {
      if (is_first && !has_played) return true;
      if (world.step.meter.is_cut_due(turns + 1) || is_loop_needed(world)) return false;
      ++turns;
      return true;
    };
    for (int number = 0; number < std::ssize(world.clocks); ++number) {
      const auto group = static_cast<Seat>(number);
      const Seats members = members_of(world, group);
      const bool waits_alone = members == only(group) && world.clock_of(group).turn.seat;
      if (members == 0 || waits_alone || (members & seats_that_pass_time(world)) == 0) continue;
      const auto waits_for_an_answer = [&] { return (members & seats_that_must_answer(world)) != 0; };
      if (waits_for_an_answer()) continue;
      bool is_first = true;
      has_played |= history.shared.pass_time(
          world, group, [&] { return !waits_for_an_answer() && may_go_on(std::exchange(is_first, false)); });
    }
    if (!has_played && (seats_in_a_turn(world) | seats_that_must_answer(world)) == 0)
      finish_battle(world, {.reason = Ending::stalemate});
    return has_played;
  }

  void reach_in(World& world, const Entity& entity, const std::function<void()>& change) const override {
    const Seats open =
        entity.keeper ? seats_in_a_turn(world) & members_of(world, world.clock_of(*entity.keeper).group) : 0;
    if (open == 0) return change();
    const Seat seat = (open & only(*entity.keeper)) != 0 ? *entity.keeper : static_cast<Seat>(std::countr_zero(open));
    take_up_turn(world, seat);
    change();
    set_aside_turn(world, seat);
  }

  void take_stock(World& world) const override { tidy_up(world); }

  void begin_step(World& world) const override {
    world.step.must_hear = everyone;

    world.step.seats_before.clear();
    for (const SeatClock& clock : world.clocks)
      world.step.seats_before.push_back({clock.shown, clock.group, clock.is_in_fight});
  }

  void end_step(World& world, History& history) const override {
    if (world.phase != Phase::running) return;
    history.shared.shorten(world);
    count_ticks_for_bots(world);
  }
};

}  // namespace

const TurnMode& loose_turns() {
  static const LooseTurns mode;
  return mode;
}

}  // namespace fray::engine
