#pragma once

#include "fray/scene/camera.hpp"
#include "fray/scene/effects.hpp"
#include "fray/scene/widgets.hpp"

namespace fray::sdl {

// A battle on a map.
class MapView {
 public:
  // Call it whenever the state has changed.
  void follow(const protocol::State& state, Time now) { motion_.follow(state, now); }
  void reset();
  protocol::Cell cell_at(Point at) const { return camera_.cell_at(at); }
  void zoom(int steps) { camera_.zoom(steps); }
  bool is_moving(Time now) const { return motion_.is_moving(now) || camera_.is_moving(); }
  // On the screen, as last drawn.
  Rect place_of(protocol::Cell cell) const { return camera_.rect_of(point_of(cell)); }

  void draw(const Frame& frame, Rect viewport, const ui::Board& board, const ui::Hud& hud, const Effects& effects);

 private:
  void aim_camera(const Frame& frame, Rect viewport, const ui::Board& board);
  Point position_of(const Frame& frame, const protocol::Entity& entity) const;
  Rect rect_of(const Frame& frame, const protocol::Entity& entity) const;
  void draw_actor(const Frame& frame, const protocol::Entity& actor, Rect area, Color light, bool is_mine) const;

  Motion motion_;
  Camera camera_;
};

}  // namespace fray::sdl
