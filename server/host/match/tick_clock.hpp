#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "fray/host/base/limits.hpp"
#include "fray/host/base/loop.hpp"

namespace fray::host {

// The clock of a real-time match. Ticks are counted from one starting point, so late wake-ups add up to no drift.
class TickClock {
 public:
  // A rate of 0 stops it. What passes while it stands is never made up for.
  void set_rate(int ticks_per_second, Time now) {
    if (ticks_per_second != rate_) *this = TickClock(ticks_per_second, now);
  }

  TickClock() = default;

  std::optional<Time> next_tick() const { return rate_ == 0 ? std::nullopt : std::optional(time_of(taken_ + 1)); }

  // The ticks that have come due since the last call, up to `most`.
  int take(Time now, int most) {
    if (rate_ == 0) return 0;
    // A match that cannot keep up slows down, and does not hold its thread for ever longer.
    start_ += std::max(now - limits::longest_catch_up - time_of(taken_ + 1), Duration::zero());
    int due = 0;
    for (; due < most && time_of(taken_ + 1) <= now; ++taken_) ++due;
    return due;
  }

 private:
  TickClock(int rate, Time start) : rate_(rate), start_(start) {}

  Time time_of(std::int64_t tick) const {
    return start_ + std::chrono::seconds(tick / rate_) + Duration(std::chrono::seconds(tick % rate_)) / rate_;
  }

  int rate_ = 0;
  Time start_;
  std::int64_t taken_ = 0;
};

}  // namespace fray::host
