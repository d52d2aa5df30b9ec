#pragma once

#include <algorithm>

#include "fray/host/loop.hpp"

namespace fray::host {

// Allows a steady rate, and bursts of two seconds' worth. A rate of 0 allows everything.
class RateLimiter {
 public:
  explicit RateLimiter(int per_second)
      : gap_(per_second == 0 ? Duration::zero() : Duration(std::chrono::seconds(1)) / per_second) {}

  bool allow(const Loop& clock) {
    if (gap_ == Duration::zero()) return true;
    const Time now = clock.now();
    const Time paid = std::max(paid_until_, now) + gap_;
    if (paid > now + burst) return false;
    paid_until_ = paid;
    return true;
  }

 private:
  static constexpr std::chrono::seconds burst{2};

  Duration gap_;
  Time paid_until_;
};

}  // namespace fray::host
