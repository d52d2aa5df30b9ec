#pragma once

#include <set>
#include <vector>

#include "fray/engine/world/world.hpp"

namespace fray::engine {

// Where an actor could get with so much movement, and how: through allies and never through enemies, at each terrain's
// cost. It goes by what one team knows.
class MarchMap {
 public:
  // Of equally cheap ways it takes the one with the fewest `hazards`, and cells whose terrain has a trigger for
  // entering it.
  MarchMap(const World& world, Effort& effort, const Entity& actor, int movement, Team knower,
           const std::set<Cell>& hazards = {});

  bool can_pass(Cell cell) const { return spots_.contains(cell - corner_) && spots_[cell - corner_].cost != unreached; }
  // Not where it stands, or where anyone else does.
  bool can_end_at(Cell cell) const { return can_pass(cell) && spots_[cell - corner_].is_free; }
  // In reading order.
  std::vector<Cell> ends() const;
  // For a cell that it can pass. From the first step on.
  std::vector<Cell> path_to(Cell cell) const;

 private:
  static constexpr int unreached = limits::endless;

  struct Spot {
    int cost = unreached;
    Direction entered_by = Direction::n;
    bool is_free = false;
  };

  Cell start_;
  Cell corner_;
  Grid<Spot> spots_;
};

}  // namespace fray::engine
