#include "fray/engine/turns/loop.hpp"

#include <algorithm>

#include "fray/engine/rules/actors/death.hpp"
#include "fray/engine/rules/life_cycle.hpp"
#include "fray/engine/rules/outcome.hpp"
#include "fray/engine/turns/answers.hpp"
#include "fray/engine/turns/turns.hpp"

namespace fray::engine {
namespace {

bool a_seat_will_act(const World& world) {
  return std::ranges::any_of(world.seats, [&](const SeatState& seat) { return will_act(world, seat); });
}

void cut_off(World& world, int turns) {
  world.step.meter.facts.cut = turns;
  world.cut_off = true;
  world.unattended_steps = world.in_real_time() || a_seat_will_act(world) ? 0 : world.unattended_steps + 1;
  if (world.unattended_steps == limits::unattended_steps) finish_battle(world, {.reason = Ending::stalemate});
}

void reinforce(World& world, History& history, const TurnMode& mode) {
  bool are_all_in = mode.call_waves(world, history);
  for (int seat = 0; seat < std::ssize(world.seats); ++seat) {
    if (world.seats[seat].controller == Controller::entering)
      are_all_in &= mode.let_in(world, history, static_cast<Seat>(seat));
  }
  // A whole phase or round is one tick, which nobody should spend beside someone who cannot be seen yet.
  if (world.has_fixed_turns() && has_comers_or_leavers(world)) join_and_leave(world);
  world.crowded_at = are_all_in ? std::nullopt : std::optional(world.scenario_tick());
}

bool is_over(World& world, History& history) {
  if (world.pack().uses.required_prompts) settle_prompts(world, history);
  return conclude(world);
}

void play_turns(World& world, History& history, const TurnMode& mode) {
  for (int turns = 0; mode.finish_turns(world, history) && !is_over(world, history); ++turns) {
    if (world.step.meter.is_cut_due(turns)) return cut_off(world, turns);
    if (world.crowded_at != world.scenario_tick()) reinforce(world, history, mode);
    // A trigger of a round or a wave may have decided the battle.
    if (world.pack().uses.reach_far && is_over(world, history)) return;
    if (!mode.play_next(world, history, turns)) return;
  }
}

// What is waited for may change when a prompt is settled.
void play_turns_and_prompts(World& world, History& history, const TurnMode& mode) {
  settle_prompts(world, history);
  Seats asked = 0;
  do {
    play_turns(world, history, mode);
    if (world.phase != Phase::running) return;
    asked = seats_that_must_answer(world);
    settle_prompts(world, history);
  } while (asked != seats_that_must_answer(world) && !world.cut_off);
  list_open_turns(world);
}

}  // namespace

void play_on(World& world, History& history, const TurnMode& mode) {
  world.cut_off = false;
  if (world.pack().uses.required_prompts) return play_turns_and_prompts(world, history, mode);
  play_turns(world, history, mode);
}

void reach_in_from_outside(World& world, History& history, const Entity& entity, const std::function<void()>& change) {
  make_casts_final(world, history);
  mode_of(world).reach_in(world, entity, [&] {
    world.usage = {};
    change();
    drop_those_who_cannot_act(world);
    if (!world.acting.seat) settle_ledgers(world);
  });
  mode_of(world).take_stock(world);
}

}  // namespace fray::engine
