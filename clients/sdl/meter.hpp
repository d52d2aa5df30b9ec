#pragma once

#include <deque>

#include "fray/gfx/canvas.hpp"
#include "fray/gfx/pacer.hpp"

namespace fray::sdl {

// What this thread has used. Unlike the time of day, it leaves out waiting, and other programs.
std::chrono::nanoseconds thread_cpu_time();

// What frames cost, for the overlay and for --benchmark.
class Meter {
 public:
  struct Sample {
    Time at;
    // Input, network, model and geometry.
    std::chrono::nanoseconds own_work;
    // Handing it to SDL, and presenting.
    std::chrono::nanoseconds rendering;
    int draw_calls = 0;
    std::size_t entities = 0;
    std::int64_t tick = 0;
  };

  explicit Meter(Clock::duration memory) : memory_(memory) {}

  void add(const Sample& sample);
  void draw(Canvas& canvas, Time now) const;
  // One JSON object.
  std::string report(std::string_view renderer) const;

 private:
  Clock::duration memory_;
  std::deque<Sample> samples_;
};

}  // namespace fray::sdl
