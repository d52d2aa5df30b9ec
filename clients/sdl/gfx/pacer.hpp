#pragma once

#include <chrono>

namespace fray::sdl {

using Clock = std::chrono::steady_clock;
using Time = Clock::time_point;

inline float seconds(Clock::duration span) { return std::chrono::duration<float>(span).count(); }

// Frames fall due on a fixed grid, so that sleeping too long before one shortens the wait for the next.
class Pacer {
 public:
  static constexpr Clock::duration period = std::chrono::nanoseconds(1'000'000'000 / 60);

  Time due() const { return due_; }
  // After a rest or a stall the grid starts afresh, as hurrying would only waste frames.
  void begin_frame(Time now) { due_ = (now - due_ > 2 * period ? now : due_) + period; }

 private:
  Time due_;
};

}  // namespace fray::sdl
