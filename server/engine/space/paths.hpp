#pragma once

#include <functional>
#include <tuple>

#include "fray/engine/world/world.hpp"

namespace fray::engine {

using CellTest = std::function<bool(Cell)>;

// Of entering a cell. Empty if each costs 1.
using CellCost = std::function<int(Cell)>;

// As far as that team knows the map. Terrain that does something to those who enter it is worth a detour.
CellCost costs_known_to(const World& world, Team team);

// A reach that takes in any floor.
inline constexpr int whole_floor = 1 << 20;

struct Search {
  Cell from;
  // It looks no further than this on either axis, and stays on one floor.
  int reach = limits::monster_reach;
  CellTest can_enter;
  // Asked first, so a goal need not be one that can be entered.
  CellTest is_goal;
  // Of equally short routes, it takes the one that sets off most nearly towards this cell.
  std::optional<Cell> towards;
  CellCost cost;
};

struct Route {
  Direction first = Direction::n;
  Cell end;
  int length = 1;
  // For the search: what is left to pay for its last cell.
  int delay = 0;
};

// One search, which can go on from the goal that it found last.
class RouteFinder {
 public:
  RouteFinder(const World& world, const Search& search);

  // Gives what a new search would, and counts the same effort, as long as no cell has become a goal since the last
  // call and the same cells can be entered.
  std::optional<Route> find(Effort& effort, const Search& search);
  bool has_passed(Cell cell) const { return met_.contains(cell - corner_) && met_[cell - corner_] != 0; }

 private:
  Cell corner_;
  Grid<std::uint8_t> met_;
  // Those that the scenario has come first.
  std::array<Direction, directions.size()> openings_ = directions;
  std::size_t ways_ = 0;
  std::vector<Route> frontier_;
  std::size_t next_ = 0;
  // Cells that were no goal.
  std::int64_t passed_ = 0;
};

// The cheapest route to a goal other than `from`.
std::optional<Route> find_route(const World& world, Effort& effort, const Search& search);

// The cells of a cheapest way within one floor, from `to` back to the first step. Of equally cheap ways it keeps
// nearest to `to`. Empty if there is none.
std::vector<Cell> path_between(const World& world, Effort& effort, Cell from, Cell to, const CellTest& can_enter,
                               const CellCost& cost = {});

// Whether an actor, going by what its team knows, could move its top left to a cell. Doors count as open.
bool seems_passable(const World& world, const Entity& actor, Cell to);

}  // namespace fray::engine
