#include "fray/engine/world/spawn_teams.hpp"

namespace fray::engine {

SpawnTeams::SpawnTeams(const Scenario& scenario)
    : of_seat(scenario.seats, no_team), of_wave(scenario.waves.size()), from_wave(scenario.waves.size() + 1) {
  for (const Spawn& spawn : scenario.spawns) {
    if (spawn.seat) of_seat.at(number_of(*spawn.seat)) = spawn.team;
  }
  for (std::size_t wave = scenario.waves.size(); wave-- > 0;) {
    for (const Spawn& spawn : scenario.waves[wave].spawns) {
      if (spawn.is_actor() && !spawn.reserve) of_wave[wave] |= only(spawn.team);
    }
    from_wave[wave] = of_wave[wave] | from_wave[wave + 1];
  }
}

}  // namespace fray::engine
