#pragma once

#include "fray/client/ui/board.hpp"
#include "fray/scene/camera.hpp"
#include "fray/scene/theme.hpp"

namespace fray::sdl {

// Under fog, light falls off with the distance from `lamp`, which is in cells.
void draw_terrain(Canvas& canvas, const protocol::State& state, const ui::Board& board, const Camera& camera,
                  Point lamp);
// Ranges, areas and dangers. They need a layer above the terrain.
void draw_marks(Canvas& canvas, const ui::Board& board, const Camera& camera);

}  // namespace fray::sdl
