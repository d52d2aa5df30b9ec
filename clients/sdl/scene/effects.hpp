#pragma once

#include <deque>
#include <functional>

#include "fray/client/ui/cue.hpp"
#include "fray/gfx/pacer.hpp"
#include "fray/scene/theme.hpp"

namespace fray::sdl {

// Blows, bolts, flashes and floating numbers. They only decorate a state that already holds their result, so nothing
// ever waits for them.
class Effects {
 public:
  static constexpr std::size_t most_at_once = 256;

  // Where an entity is on the screen, or else a cell. An id of 0 asks for the cell.
  using Locator = std::function<std::optional<Rect>(int id, protocol::Cell cell)>;

  void add(ui::Cue cue, Time now);
  void expire(Time now);
  void clear() { playing_.clear(); }
  bool is_playing() const { return !playing_.empty(); }

  // How far an entity leans towards what it strikes, in points, and the light that a wound casts on it.
  Point lunge(int id, const Locator& locate, Time now) const;
  Color flash(int id, Time now) const;
  void draw(Canvas& canvas, const Locator& locate, Time now) const;

 private:
  void draw_texts(Canvas& canvas, const Locator& locate, Time now) const;

  struct Playing {
    ui::Cue cue;
    Time start;

    // From 0 to 1. Empty before it starts and after `duration_s`.
    std::optional<float> progress(Time now, float duration_s) const;
  };

  std::deque<Playing> playing_;
};

}  // namespace fray::sdl
