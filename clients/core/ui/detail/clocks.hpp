#pragma once

#include "fray/client/wording.hpp"

// The server sends its clocks only now and then. These count on between its messages.
namespace fray::client::ui::detail {

using Clock = std::chrono::steady_clock;

class TurnClock {
 public:
  void follow(const Match& match, Clock::time_point now);
  // A new turn may come with the same time as the last.
  void restart(Clock::time_point now) { heard_ = now; }
  // "0:27 +1:00", or empty.
  Sentence text(const Match& match, Clock::time_point now) const;

 private:
  protocol::message::Clock received_;
  Clock::time_point heard_;
};

// Follows the ticks of a real-time match gently, so that uneven updates do not show as jerks.
class SmoothTick {
 public:
  // A rate of 0 stands still.
  void follow(std::int64_t tick, double ticks_per_second, Clock::time_point now);
  double at(Clock::time_point now) const;
  bool is_moving() const { return rate_ > 0; }

 private:
  std::int64_t received_ = 0;
  double rate_ = 0;
  double base_ = 0;
  Clock::time_point based_;
};

}  // namespace fray::client::ui::detail
