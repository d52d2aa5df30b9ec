#pragma once

#include <cstddef>

#include "fray/engine/world/world.hpp"

// Estimates of what a world holds on the heap.
namespace fray::engine {

// All but its tiles, which worlds may share.
std::size_t bytes_without_tiles(const World& world);
// 0 while it uses the scenario's.
std::size_t bytes_of_own_tiles(const World& world);

}  // namespace fray::engine
