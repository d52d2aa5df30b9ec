#pragma once

#include <algorithm>
#include <cstdint>

#include "fray/host/base/loop.hpp"

namespace fray::host {

// An amount that may be spent at once, and comes back evenly over a period. An amount of 0 allows everything.
class Allowance {
 public:
  Allowance(std::int64_t amount, Duration period)
      : period_(period), price_(amount == 0 ? Duration::zero() : std::max(period / amount, Duration(1))) {}
  // A steady rate, with bursts of two seconds' worth.
  static Allowance per_second(int rate) { return {2 * std::int64_t{rate}, std::chrono::seconds(2)}; }

  bool has_room(Time now, std::int64_t amount = 1) const {
    return is_unlimited() || std::max(paid_until_, now) + (price_ * amount) <= now + period_;
  }
  // Also beyond what there is room for.
  void spend(Time now, std::int64_t amount = 1) {
    if (!is_unlimited()) paid_until_ = std::max(paid_until_, now) + (price_ * amount);
  }
  // Spends one if there is room.
  bool take(Time now) {
    if (!has_room(now)) return false;
    spend(now);
    return true;
  }
  // What has yet to come back.
  std::int64_t spent(Time now) const { return paid_until_ <= now ? 0 : (paid_until_ - now) / price_; }

 private:
  bool is_unlimited() const { return price_ == Duration::zero(); }

  Duration period_;
  Duration price_;
  Time paid_until_;
};

}  // namespace fray::host
