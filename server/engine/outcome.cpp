#include "fray/engine/outcome.hpp"

#include <bit>

namespace fray::engine {
namespace {

Teams teams_with(const World& world, int Headcount::* members) {
  Teams teams = 0;
  for (std::size_t team = 0; team < world.census.size(); ++team) {
    const Headcount& count = world.census[team];
    if (count.*members > 0 && count.vital_dead == 0) teams |= only(static_cast<Team>(team));
  }
  return teams;
}

Teams teams_still_to_come(const World& world) {
  Teams teams = 0;
  for (const Wave& wave : std::span(world.scenario().waves).subspan(world.waves_called)) {
    for (const Spawn& spawn : wave.spawns) {
      if (spawn.kind != nullptr && world.census[number_of(spawn.team)].vital_dead == 0) teams |= only(spawn.team);
    }
  }
  return teams;
}

std::optional<Team> sole(Teams teams) {
  return std::has_single_bit(teams) ? std::optional(static_cast<Team>(std::countr_zero(teams))) : std::nullopt;
}

std::optional<Outcome> by_victory_rule(const World& world) {
  const Scenario& scenario = world.scenario();
  if (scenario.victory == Victory::last_team) {
    Teams standing = teams_with(world, &Headcount::living);
    if (std::popcount(standing) < 2) standing |= teams_still_to_come(world);
    if (std::popcount(standing) > 1) return {};
    return Outcome{sole(standing), standing == 0 ? Ending::all_dead : Ending::last_team};
  }
  if (world.at_goal) return Outcome{world.at_goal, Ending::goal};
  const Teams seated = teams_with(world, &Headcount::seated);
  if (seated == 0) return Outcome{.reason = Ending::all_dead};
  if (scenario.victory == Victory::survive && world.tick >= scenario.survive_ticks) {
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

bool conclude(World& world) {
  const bool awaits = world.scenario().continues && !world.scripted_outcome &&
                      teams_with(world, &Headcount::seated) == 0 &&
                      std::ranges::any_of(world.seats, &SeatState::in_play);
  if (std::exchange(world.awaits_continue, awaits) != awaits) world.emit(event::AwaitsContinue{awaits});
  if (awaits) return true;
  const auto outcome = decided_outcome(world);
  if (outcome) finish_battle(world, *outcome);
  return outcome.has_value();
}

void finish_battle(World& world, Outcome outcome) {
  world.status = Status::finished;
  world.outcome = outcome;
  world.turn.reset();
  world.acting = {};
  world.awaits_continue = false;
}

}  // namespace fray::engine
