#include "fray/engine/outcome.hpp"

namespace fray::engine {

std::optional<Outcome> decided_outcome(const World& world) {
  const Census& census = world.census;
  if (world.scenario().victory == Victory::none) {
    if (census.seated > 0) return {};
    return Outcome{.reason = Ending::all_dead};
  }
  if (census.teams > 1) return {};
  const auto last = std::ranges::find_if(census.by_team, [](int members) { return members > 0; });
  if (last == census.by_team.end()) return Outcome{.reason = Ending::all_dead};
  return Outcome{static_cast<Team>(last - census.by_team.begin()), Ending::last_team};
}

void finish_battle(World& world, Outcome outcome) {
  world.status = Status::finished;
  world.outcome = outcome;
  world.emit(event::Finished{outcome.winner, outcome.reason});
}

}  // namespace fray::engine
