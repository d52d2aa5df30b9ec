#include "fray/engine/world/spawn_teams.hpp"

namespace fray::engine {

SpawnTeams::SpawnTeams(const Scenario& scenario)
    : of_seat(scenario.seats, no_team), of_wave(scenario.waves.size()), from_wave(scenario.waves.size() + 1) {
  for (const Spawn& spawn : scenario.spawns) {
    if (spawn.seat) of_seat.at(number_of(*spawn.seat)) = spawn.team;
  }
  if (scenario.turns == Turns::phases) {
    for (std::size_t team = 0; team < scenario.teams.size(); ++team) by_phase.push_back(static_cast<Team>(team));
    std::ranges::sort(by_phase, {}, [&](Team team) { return std::pair(std::ranges::find(of_seat, team), team); });
  }
  for (std::size_t wave = scenario.waves.size(); wave-- > 0;) {
    for (const Spawn& spawn : scenario.waves[wave].spawns) {
      if (spawn.is_actor() && !spawn.reserve) of_wave[wave] |= only(spawn.team);
    }
    from_wave[wave] = of_wave[wave] | from_wave[wave + 1];
  }
}

}  // namespace fray::engine
