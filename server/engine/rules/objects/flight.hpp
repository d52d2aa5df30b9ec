#pragma once

#include <functional>

#include "fray/engine/model/entity.hpp"
#include "fray/engine/world/terrain.hpp"

namespace fray::engine {

enum class Flight : std::uint8_t { steady, bounced, stopped, left_field };

// Takes a moving object through one tick, a cell at a time, so that no speed lets it skip anything. After each new cell
// it calls `goes_on`.
Flight fly(const Terrain& terrain, Entity& entity, Object& object, const std::function<bool()>& goes_on);

// A whole multiple of the span, so that the shot passes exactly through the cell that it is aimed at.
Point velocity_along(Cell span, int speed);

// Clockwise.
Point turned(Point velocity, int degrees);

}  // namespace fray::engine
