#pragma once

#include <optional>
#include <vector>

#include "fray/engine/rules/plans.hpp"
#include "fray/engine/world/world.hpp"

// Where the actors of a list of spawns go.
namespace fray::engine {

// The cell that a spawn asks for, which may be taken.
Cell wanted_cell(const World& world, const Plan& plan, Roller& roller);

struct Placement {
  // One for each of the list's entities, in order. Only those of actors are filled in.
  std::vector<Cell> cells;
  // The first that found no room, if any.
  const Plan* misfit = nullptr;
};

// Seated actors choose first, then those who name a cell, then the larger before the smaller, and last those who may
// stand anywhere. With `rally`, all want that cell. It leaves the world as it was, but for its effort.
Placement find_places(World& world, const Plans& plans, std::optional<Cell> rally = {});

struct Misfit {
  // Empty for the scenario's first spawns.
  std::optional<std::size_t> wave;
  std::size_t spawn = 0;
  int floor = 0;
};

// A spawn that has no room even on empty floors, if every roll is at its worst. A generated floor is tried with one
// seed.
std::optional<Misfit> find_misfit(const Pack& pack, const Scenario& scenario);

}  // namespace fray::engine
