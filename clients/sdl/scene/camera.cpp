#include "fray/scene/camera.hpp"

namespace fray::sdl {
namespace {

constexpr float least_usual_cell = 32;
constexpr float usual_rows = 14;
constexpr float smallest_fitted_cell = 24;
constexpr float largest_fitted_cell = 64;
constexpr float smallest_cell = 2;
constexpr float largest_cell = 160;
constexpr float zoom_step = 1.26F;
constexpr int most_zoom_steps = 12;
// The share of the way that is left after a second is e to the minus this.
constexpr float eagerness = 12;

// Along one axis: the middle of a floor that fits, and otherwise the focus, short of showing much beyond an edge.
float centre_along(int first, int size, float focus, float cells_in_view) {
  if (real(size) <= cells_in_view) return real(first) + (real(size) / 2);
  const float half = (cells_in_view / 2) - 1;
  return std::clamp(focus + 0.5F, real(first) + half, real(first + size) - half);
}

}  // namespace

void Camera::zoom(int steps) {
  const bool is_at_limit = steps > 0 ? cell_ >= largest_cell : cell_ <= smallest_cell;
  if (steps == 0) {
    zoom_ = 0;
  } else if (!is_at_limit) {
    zoom_ = std::clamp(zoom_ + steps, -most_zoom_steps, 2 * most_zoom_steps);
  }
}

float Camera::cell_size_for(const Shot& shot) const {
  const float fitting = std::min(shot.viewport.w / real(std::max(shot.floor.size[0], 1)),
                                 shot.viewport.h / real(std::max(shot.floor.size[1], 1)));
  const bool fits = !shot.keeps_focus_centred && (shot.prefers_whole_floor || fitting >= smallest_fitted_cell);
  const float usual = std::max(std::floor(shot.viewport.h / usual_rows), least_usual_cell);
  float pixels = std::min(fits ? fitting : usual, largest_fitted_cell) * shot.scale;
  const float tile = real(shot.tile_pixels);
  if (pixels >= 2 * tile && pixels >= smallest_fitted_cell) pixels = std::floor(pixels / tile) * tile;
  if (zoom_ != 0) pixels = std::round(pixels * std::pow(zoom_step, real(zoom_)));
  return std::clamp(pixels / shot.scale, smallest_cell, largest_cell);
}

void Camera::frame(const Shot& shot, Time now) {
  const float cell = cell_size_for(shot);
  Point target{centre_along(shot.floor.at[0], shot.floor.size[0], shot.focus.x, shot.viewport.w / cell),
               centre_along(shot.floor.at[1], shot.floor.size[1], shot.focus.y, shot.viewport.h / cell)};
  if (shot.keeps_focus_centred) target = shot.focus + Point{0.5F, 0.5F};
  // After a rest, only one frame has passed as far as the eye can tell.
  const float passed_s = moving_ ? seconds(now - last_) : seconds(Pacer::period);
  moving_ = shot.floor == floor_ && cell == cell_ && length(target - centre_) * cell > 0.5F;
  centre_ = moving_ ? between(target, centre_, std::exp(-eagerness * passed_s)) : target;
  viewport_ = shot.viewport;
  floor_ = shot.floor;
  cell_ = cell;
  last_ = now;
  const Point origin = (viewport_.centre() - (centre_ * cell_)) * shot.scale;
  origin_ = Point{std::round(origin.x), std::round(origin.y)} * (1 / shot.scale);
}

protocol::Cell Camera::cell_at(Point screen) const {
  const Point cells = (screen - origin_) * (1 / cell_);
  return {static_cast<int>(std::floor(cells.x)), static_cast<int>(std::floor(cells.y))};
}

protocol::Floor Camera::in_view() const {
  const protocol::Cell first = cell_at({viewport_.x, viewport_.y});
  const protocol::Cell last = cell_at({viewport_.right(), viewport_.bottom()});
  protocol::Floor part;
  for (const int axis : {0, 1}) {
    part.at[axis] = std::max(first[axis], floor_.at[axis]);
    part.size[axis] = std::max(std::min(last[axis] + 1, floor_.at[axis] + floor_.size[axis]) - part.at[axis], 0);
  }
  return part;
}

}  // namespace fray::sdl
