#pragma once

#include <optional>
#include <vector>

#include "fray/engine/model/pack.hpp"

// What a list of spawns comes to, once its counts are rolled and its tables are drawn from.
namespace fray::engine {

// Entities of one kind for one floor.
struct Plan {
  const Spawn* spawn = nullptr;
  // All null in a worst case that stands for a table.
  TableEntry what;
  Size size;
  int floor = 0;
  int count = 1;
  // It holds its spawn's first copy on this floor, which has the claim to the spawn's cell.
  bool is_first = true;
};

using Plans = std::vector<Plan>;

// For a wave, or else the scenario's first spawns. The same key always gives the same plans, so a wave that waits for
// room is not rolled anew.
Plans roll_plans(const Scenario& scenario, std::optional<std::size_t> wave, const DiceKey& key);
Plans plans_of_seat(const Scenario& scenario, Seat seat);

// The highest roll, of a size that covers whatever may be drawn.
Plan worst_plan(const Spawn& spawn, int floor);
Plans worst_plans(const std::vector<Spawn>& spawns);

}  // namespace fray::engine
