#pragma once

#include <vector>

#include "fray/gfx/geometry.hpp"
#include "fray/gfx/pacer.hpp"
#include "fray/protocol/state.hpp"

namespace fray::sdl {

inline Point point_of(const auto& pair) { return {real(pair[0]), real(pair[1])}; }

// Where each entity is shown. It glides from where it was last shown to where the state has it, so a new move never
// waits for the one before it, and a stall or a pause needs no special case.
class Motion {
 public:
  // Call it whenever the state has changed.
  void follow(const protocol::State& state, Time now);
  void reset() { glides_.clear(); }

  // In cells. `index` is into the entities of the state last followed.
  Point position(std::size_t index, Time now) const { return glides_[index].position(now); }
  bool is_moving(Time now) const { return now < still_at_; }

 private:
  struct Glide {
    int id = 0;
    float duration_s = 1;
    Point from;
    Point to;
    Time start;

    Point position(Time now) const { return between(from, to, std::min(seconds(now - start) / duration_s, 1.F)); }
  };

  // In id order, as entities are.
  std::vector<Glide> glides_;
  std::vector<Glide> spare_;
  Time still_at_;
};

}  // namespace fray::sdl
