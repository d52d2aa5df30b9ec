#pragma once

#include <algorithm>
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

  // The logarithm of all that is remembered, on a scale that does not shift as time passes.
  double level() const { return std::log2(seconds_) + static_cast<double>(period_); }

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
class Rank {
 public:
  void add(Duration spent, Time now) {
    use_.add(spent, now);
    value_ = std::max(value_, use_.level());
  }
  double value() const { return value_; }

 private:
  RecentUse<1> use_;
  double value_ = std::numeric_limits<double>::lowest();
};

}  // namespace fray::host
