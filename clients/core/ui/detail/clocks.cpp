#include "fray/client/ui/detail/clocks.hpp"

#include <cmath>

namespace fray::client::ui::detail {
namespace {

using std::chrono::milliseconds;

constexpr std::chrono::seconds little_time{5};
// How long objects fly on without news, and how far off the estimate may be before it jumps.
constexpr double furthest_guess_seconds = 0.25;
constexpr double share_corrected = 0.1;
// Half a tick behind, a bounce is drawn as far early as late.
constexpr double lag_ticks = 0.5;

}  // namespace

void TurnClock::follow(const Match& match, Clock::time_point now) {
  if (!match.clock) return;
  const auto values = [](const auto& clock) {
    return std::tie(clock.seat, clock.turn_ms, clock.bank_ms, clock.running);
  };
  if (values(*match.clock) != values(received_)) heard_ = now;
  received_ = *match.clock;
}

Sentence TurnClock::text(const Match& match, Clock::time_point now) const {
  if (!match.clock || !match.state.turn || match.state.turn->seat != received_.seat) return {};
  const auto spent = received_.running ? std::chrono::duration_cast<milliseconds>(now - heard_) : milliseconds();
  const milliseconds turn = milliseconds(received_.turn_ms) - spent;
  const milliseconds bank = milliseconds(received_.bank_ms) + std::min(turn, milliseconds());
  const bool is_short = std::max(turn, milliseconds()) + bank < little_time;
  return {time_text(turn) + (received_.bank_ms > 0 ? " +" + time_text(bank) : ""), is_short ? Tone::bad : Tone::plain};
}

void SmoothTick::follow(std::int64_t tick, double ticks_per_second, Clock::time_point now) {
  if (tick == received_ && ticks_per_second == rate_) return;
  const double guess = at(now);
  const double error = static_cast<double>(tick) - lag_ticks - guess;
  const bool is_near = std::abs(error) < 1 + (furthest_guess_seconds * ticks_per_second);
  base_ = guess + (is_near ? error * share_corrected : error);
  based_ = now;
  received_ = tick;
  rate_ = ticks_per_second;
}

double SmoothTick::at(Clock::time_point now) const {
  const auto told = static_cast<double>(received_);
  if (!is_moving()) return told;
  const double flown = std::chrono::duration<double>(now - based_).count() * rate_;
  return std::min(base_ + flown, told + std::max(1.0, furthest_guess_seconds * rate_));
}

}  // namespace fray::client::ui::detail
