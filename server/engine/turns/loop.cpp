#include "fray/engine/turns/loop.hpp"

#include <algorithm>

#include "fray/engine/rules/outcome.hpp"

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
  world.crowded_at = are_all_in ? std::nullopt : std::optional(world.scenario_tick());
}

}  // namespace

void play_on(World& world, History& history, const TurnMode& mode) {
  world.cut_off = false;
  for (int turns = 0; mode.finish_turns(world, history) && !conclude(world); ++turns) {
    if (world.step.meter.is_cut_due(turns)) return cut_off(world, turns);
    if (world.crowded_at != world.scenario_tick()) reinforce(world, history, mode);
    // A trigger of a round or a wave may have decided the battle.
    if (world.pack().uses.reach_far && conclude(world)) return;
    if (!mode.play_next(world, history, turns)) return;
  }
}

}  // namespace fray::engine
