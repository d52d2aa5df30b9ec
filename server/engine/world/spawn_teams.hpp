#pragma once

#include <vector>

#include "fray/engine/model/scenario.hpp"

namespace fray::engine {

// What the rules ask of a scenario's lists of spawns in every turn.
struct SpawnTeams {
  explicit SpawnTeams(const Scenario& scenario);

  std::vector<Team> of_seat;
  // Under phases: all teams, first those with seats and in their order.
  std::vector<Team> by_phase;
  // The teams of each wave's actors.
  std::vector<Teams> of_wave;
  // The same for a wave and all later ones. It has one more entry, for when none is left.
  std::vector<Teams> from_wave;
};

}  // namespace fray::engine
