#pragma once

#include "fray/protocol/state.hpp"
#include "fray/scene/motion.hpp"

namespace fray::sdl {

// Maps cells to the screen. It shows a floor whole where that helps, and otherwise follows a focus.
class Camera {
 public:
  struct Shot {
    Rect viewport;
    protocol::Floor floor;
    // In cells.
    Point focus;
    // However small that makes a cell.
    bool prefers_whole_floor = false;
    // Under fog a floor's edges mean nothing to the player, so the focus stays in the middle.
    bool keeps_focus_centred = false;
    // Of a tileset, whose pixels stay square if a cell is a multiple of it. Otherwise 1.
    int tile_pixels = 1;
    float scale = 1;
  };

  void frame(const Shot& shot, Time now);
  void reset() { floor_ = {}; }
  // In steps: up is closer, and 0 goes back to the usual.
  void zoom(int steps);
  bool is_moving() const { return moving_; }

  float cell_size() const { return cell_; }
  Rect rect_of(Point cells, Point size = {1, 1}) const {
    return {origin_.x + (cells.x * cell_), origin_.y + (cells.y * cell_), size.x * cell_, size.y * cell_};
  }
  protocol::Cell cell_at(Point screen) const;
  // The part of the floor that is in the viewport.
  protocol::Floor in_view() const;

 private:
  float cell_size_for(const Shot& shot) const;

  int zoom_ = 0;
  Rect viewport_;
  protocol::Floor floor_;
  Point centre_;
  Point origin_;
  float cell_ = 1;
  Time last_;
  bool moving_ = false;
};

}  // namespace fray::sdl
