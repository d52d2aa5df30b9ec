#pragma once

#include <vector>

#include "fray/engine/space/march_map.hpp"

// A move of several cells, once in a turn.
namespace fray::engine {

// 0 for one who takes steps.
int movement_of(const World& world, const Entity& entity);

// Whether it may march at all now, the pack's conditions apart.
Verdict check_setting_off(const World& world, const Entity& entity);
Verdict check_march(const World& world, Effort& effort, const Entity& entity, std::optional<Cell> to);
// Every cell to which it may march now, in reading order.
std::vector<Cell> marches_of(const World& world, Effort& effort, const Entity& entity);

// These two are for a cell that passed `check_march`.
std::vector<Cell> path_of_march(const World& world, Effort& effort, const Entity& entity, Cell to);
// It enters each cell on the way, apart from those where an ally stands, and stops at whatever it did not know of.
void march(World& world, Entity& entity, Cell to);

}  // namespace fray::engine
