#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "fray/host/base/loop.hpp"

namespace fray::host {

// Time spent on a thread, of which half is forgotten at the end of each period.
template <int PeriodSeconds>
class RecentUse {
 public:
  void add(Duration spent, Time now) {
    seconds_ = seconds_at(now) + std::chrono::duration<double>(spent).count();
    period_ = std::max(period_, period_of(now));
  }

  // Grows by 1 whenever what is remembered doubles, on a scale that does not shift as time passes. A double's bits,
  // read as a number, do that too, and cost less than a logarithm.
  double level() const {
    if (seconds_ == 0) return std::numeric_limits<double>::lowest();
    constexpr double one_doubling = std::int64_t{1} << (std::numeric_limits<double>::digits - 1);
    return (static_cast<double>(std::bit_cast<std::int64_t>(seconds_)) / one_doubling) + static_cast<double>(period_);
  }

  // How many threads it has kept busy of late.
  double threads(Time now) const {
    const std::chrono::duration<double> remembered = period + (now.time_since_epoch() % period);
    return seconds_at(now) / remembered.count();
  }

 private:
  static constexpr std::chrono::seconds period{PeriodSeconds};
  static constexpr std::int64_t periods_remembered = 64;

  static std::int64_t period_of(Time time) { return time.time_since_epoch() / period; }
  double seconds_at(Time now) const {
    const std::int64_t passed = std::min(period_of(now) - period_, periods_remembered);
    return passed <= 0 ? seconds_ : std::ldexp(seconds_, -static_cast<int>(passed));
  }

  double seconds_ = 0;
  std::int64_t period_ = 0;
};

// Higher for more use in the last few seconds. It never falls, and two can be compared whenever they were taken.
// Adding and copying need a lock, and `value` needs none.
class Rank {
 public:
  Rank() = default;
  Rank(const Rank& other) : use_(other.use_), value_(other.value()) {}

  void add(Duration spent, Time now) {
    use_.add(spent, now);
    value_.store(std::max(value(), use_.level()), std::memory_order_relaxed);
  }
  double value() const { return value_.load(std::memory_order_relaxed); }

 private:
  RecentUse<1> use_;
  std::atomic<double> value_ = std::numeric_limits<double>::lowest();
};

}  // namespace fray::host
