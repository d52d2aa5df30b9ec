#pragma once

#include <functional>

#include "fray/engine/world.hpp"

namespace fray::engine {

using CellTest = std::function<bool(Cell)>;

struct Search {
  Cell from;
  // It looks no further than this on either axis, and stays on one floor.
  int reach = limits::monster_reach;
  CellTest can_enter;
  // Asked first, so a goal need not be one that can be entered.
  CellTest is_goal;
  // Of equally short routes, it takes the one that sets off most nearly towards this cell.
  std::optional<Cell> towards;
};

struct Route {
  Direction first = Direction::n;
  Cell end;
  int length = 1;
};

// The shortest route to a goal other than `from`.
std::optional<Route> find_route(const World& world, const Search& search);

// That place if an actor can stand there, or else the nearest one that no wall or door parts from it.
std::optional<Cell> room_near(const World& world, const Box& wanted, EntityId mover = EntityId::none);

// Whether an actor, going by what its team knows, could move its top left to a cell. Doors count as open.
bool seems_passable(const World& world, const Entity& actor, Cell to);

}  // namespace fray::engine
