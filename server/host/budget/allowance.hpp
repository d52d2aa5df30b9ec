#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

#include "fray/host/base/loop.hpp"

namespace fray::host {

// An amount that may be spent at once, and comes back evenly over a period. An amount of 0 allows everything.
// Safe on any thread, without a lock.
class Allowance {
 public:
  Allowance(std::int64_t amount, Duration period)
      : period_(period), price_(amount == 0 ? Duration::zero() : std::max(period / amount, Duration(1))) {}

  // A steady rate, with bursts of two seconds' worth.
  static Allowance per_second(int rate) { return {2 * std::int64_t{rate}, std::chrono::seconds(2)}; }

  bool has_room(Time now) const { return is_unlimited() || after_spending(paid_until_, now, 1) <= now + period_; }

  // Also beyond what there is room for.
  void spend(Time now, std::int64_t amount = 1) { spend_up_to(Time::max(), now, amount); }

  // Spends the amount if there is room for all of it.
  bool take(Time now, std::int64_t amount = 1) { return spend_up_to(now + period_, now, amount); }

  // What has yet to come back.
  std::int64_t spent(Time now) const {
    const Time until = paid_until_;
    return until <= now ? 0 : (until - now) / price_;
  }

 private:
  bool is_unlimited() const { return price_ == Duration::zero(); }

  Time after_spending(Time until, Time now, std::int64_t amount) const {
    return std::max(until, now) + (price_ * amount);
  }

  bool spend_up_to(Time latest, Time now, std::int64_t amount) {
    if (is_unlimited()) return true;
    for (Time until = paid_until_;;) {
      const Time next = after_spending(until, now, amount);
      if (next > latest) return false;
      if (paid_until_.compare_exchange_weak(until, next)) return true;
    }
  }

  Duration period_;
  // The time that one unit takes to come back.
  Duration price_;
  // When all that was spent will be back.
  std::atomic<Time> paid_until_{Time()};
};

}  // namespace fray::host
