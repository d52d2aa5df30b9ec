#include "fray/engine/rules/outcome.hpp"

#include <bit>

namespace fray::engine {
namespace {

Teams unbeaten(const World& world, Teams teams) { return teams & ~world.indexes.census.beaten(); }

Teams teams_still_to_come(const World& world) {
  return unbeaten(world, world.indexes.spawn_teams.from_wave[world.waves_called]);
}

// An answer may yet bring one of theirs onto the field.
[[gnu::noinline]] Teams teams_that_must_answer(const World& world) {
  Teams teams = 0;
  each_seat(seats_that_must_answer(world), [&](Seat seat) { teams |= only(world.team_of(seat)); });
  return teams;
}

Teams still_in(const World& world, Teams teams) {
  return unbeaten(world, world.pack().uses.required_prompts ? teams | teams_that_must_answer(world) : teams);
}

Teams seated_teams(const World& world) { return still_in(world, world.indexes.census.seated()); }

bool are_several(Teams teams) { return (teams & (teams - 1)) != 0; }

std::optional<Team> sole(Teams teams) {
  return std::has_single_bit(teams) ? std::optional(static_cast<Team>(std::countr_zero(teams))) : std::nullopt;
}

std::optional<Outcome> by_victory_rule(const World& world) {
  const Scenario& scenario = world.scenario();
  if (scenario.victory == Victory::last_team) {
    Teams standing = still_in(world, world.indexes.census.living());
    if (!are_several(standing)) standing |= teams_still_to_come(world);
    if (are_several(standing)) return {};
    return Outcome{sole(standing), standing == 0 ? Ending::all_dead : Ending::last_team};
  }
  if (world.at_goal) return Outcome{world.at_goal, Ending::goal};
  const Teams seated = seated_teams(world);
  if (seated == 0) return Outcome{.reason = Ending::all_dead};
  if (scenario.victory == Victory::survive && world.scenario_tick() >= scenario.survive_ticks) {
    return Outcome{sole(seated), Ending::survived};
  }
  return {};
}

}  // namespace

std::optional<Outcome> decided_outcome(const World& world) {
  if (world.scripted_outcome) return world.scripted_outcome;
  if (const auto outcome = by_victory_rule(world)) return outcome;
  const std::optional<int> limit = world.scenario().turn_limit;
  if (limit && world.seat_turns >= *limit) return Outcome{.reason = Ending::turn_limit};
  return {};
}

bool needs_a_continue(const World& world) {
  return world.scenario().continues && !world.scripted_outcome && seated_teams(world) == 0 &&
         std::ranges::any_of(world.seats, &SeatState::in_play);
}

// It follows every turn, and packing an outcome to return it costs more than finding that there is none.
[[gnu::flatten]] bool conclude(World& world) {
  const bool awaits = needs_a_continue(world);
  if (std::exchange(world.awaits_continue, awaits) != awaits) world.emit(event::AwaitsContinue{awaits});
  if (awaits) return true;
  const auto outcome = decided_outcome(world);
  if (outcome) finish_battle(world, *outcome);
  return outcome.has_value();
}

[[gnu::noinline]] void finish_battle(World& world, Outcome outcome) {
  world.phase = Phase::finished;
  world.outcome = outcome;
  world.open_turns.clear();
  for (SeatState& seat : world.seats) seat.free_actions = 0;
  world.acting = {};
  for (SeatClock& clock : world.clocks)
    clock = {clock.now, clock.shown, static_cast<Seat>(&clock - world.clocks.data())};
  world.indexes.scaled.clear();
  world.awaits_continue = false;
}

}  // namespace fray::engine
