#pragma once

#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "fray/engine/model/hit.hpp"
#include "fray/engine/model/knowledge.hpp"
#include "fray/engine/world/cell_index.hpp"
#include "fray/engine/world/census.hpp"
#include "fray/engine/world/pools.hpp"
#include "fray/engine/world/spawn_teams.hpp"
#include "fray/engine/world/team_index.hpp"
#include "fray/engine/world/turn_queue.hpp"

namespace fray::engine {

// The latest view from each of a team's eyes, which holds until the eye moves or another door opens.
struct TeamViews {
  std::vector<FieldOfView> of_eyes;
  std::size_t opened_doors = 0;
};

// A cancellable skill's factor, which follows the stats that it scales with. In its formulas all else is as it was.
struct Scaled {
  EntityId target = EntityId::none;
  Hit hit;
  Formula amount;
  // The same with the target's maximum HP fixed too, and its latest value. Only a change of that updates the factor.
  Formula watched;
  Number value;
  std::vector<std::pair<Modifier, Modification>> modifiers;
};

// Empty before a turn's first cancellable cast. Restoring plays the turn again from there.
struct ScaledFactors {
  void clear() {
    if (list.empty()) return;
    list.clear();
    by_stats_of.clear();
  }

  std::vector<Scaled> list;
  // Each place in that list, with each entity whose stats it follows.
  std::set<std::pair<EntityId, std::size_t>> by_stats_of;
};

// What follows from the state, kept so that an action need not scan the battle. Restoring a save builds it anew.
struct Indexes {
  Indexes(const Scenario& scenario, Size map)
      : occupants(map, EntityId::none),
        census(scenario.teams.size()),
        spawn_teams(scenario),
        by_team(scenario.teams.size()) {}

  Grid<EntityId> occupants;
  TurnQueue queue;
  Census census;
  SpawnTeams spawn_teams;
  TeamIndex by_team;
  // The items on the ground and, under fog, every entity.
  CellIndex by_cell;
  Pools pools;
  // Every actor with an aura that has no radius, dead or alive.
  std::set<EntityId> far_auras;
  // The lowest id of those who are leaving.
  std::optional<EntityId> first_leaver;
  // One for each entry of the state's `knowledge`.
  std::vector<TeamViews> views;
  ScaledFactors scaled;
  // Those of each seat's turn that is set aside.
  std::vector<ScaledFactors> set_aside_scaled;
};

}  // namespace fray::engine
