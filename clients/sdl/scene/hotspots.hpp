#pragma once

#include <algorithm>
#include <functional>
#include <ranges>
#include <vector>

#include "fray/gfx/geometry.hpp"

namespace fray::sdl {

// A part of the screen that the mouse can use. Either function may be empty.
struct Hotspot {
  Rect area;
  std::function<void(Point)> click;
  std::function<void(Point)> hover;
  // `click` goes on being called while the button is down, wherever the pointer goes.
  bool drags = false;
};

// Those of the frame last drawn, so that a click goes to what the player saw.
class Hotspots {
 public:
  void clear() { spots_.clear(); }
  void add(Hotspot spot) { spots_.push_back(std::move(spot)); }

  // The topmost, or null.
  const Hotspot* at(Point point) const {
    const auto topmost_first = spots_ | std::views::reverse;
    const auto found =
        std::ranges::find_if(topmost_first, [&](const Hotspot& spot) { return spot.area.contains(point); });
    return found == topmost_first.end() ? nullptr : &*found;
  }

 private:
  std::vector<Hotspot> spots_;
};

}  // namespace fray::sdl
