#include "fray/client/ui/detail/replay_controls.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

namespace fray::client::ui::detail {
namespace {

namespace request = protocol::request;

constexpr double steps_per_second = 3;
constexpr int fewest_doublings = -2;
constexpr int most_doublings = 5;
constexpr int pages_per_recording = 50;
// Well within a server's rate limit. And a stall is not made up for.
constexpr std::chrono::duration<double> shortest_pause{0.04};
constexpr std::chrono::duration<double> longest_pause{0.5};

}  // namespace

bool ReplayControls::press(Key key) {
  const std::int64_t page = std::max<std::int64_t>(place().steps / pages_per_recording, 2);
  const std::string dir = direction_for(key).value_or("");
  if (key == U' ' || key == key::pause || key == key::enter) {
    toggle();
  } else if (dir == "e" || dir == "w") {
    pause();
    session_->pacing.skip();
    dir == "e" ? session_->ask(request::Step{}) : seek(place().step - 1);
  } else if (dir == "n" || dir == "s") {
    doublings_ = std::clamp(doublings_ + (dir == "n" ? 1 : -1), fewest_doublings, most_doublings);
  } else if (key == key::page_up || key == key::page_down) {
    seek(place().step + (key == key::page_up ? -page : page));
  } else if (key == key::home || key == key::end) {
    seek(key == key::home ? 0 : place().steps);
  } else if (key >= U'0' && key <= U'9') {
    seek(place().steps * (key - U'0') / 10);
  } else if (key == key::view) {
    switch_view();
  } else {
    return false;
  }
  return true;
}

void ReplayControls::scrub(double fraction) {
  scrubbed_to_ = std::llround(std::clamp(fraction, 0.0, 1.0) * static_cast<double>(place().steps));
}

bool ReplayControls::advance(Clock::time_point now) {
  session_->pacing.set_speed(std::ldexp(1.0, doublings_));
  if (session_->awaits_answer() || !session_->is_linked()) return false;
  if (scrubbed_to_) {
    seek(*std::exchange(scrubbed_to_, {}));
    return false;
  }
  if (!playing_ || !counted_at_ || session_->pacing.behind() != nullptr) counted_at_ = now;
  if (!playing_ || now - *counted_at_ < shortest_pause) return false;
  if (place().step >= place().steps) return std::exchange(playing_, false);
  const std::chrono::duration<double> waited = now - *std::exchange(counted_at_, now);
  const Match& match = session_->match();
  owed_ += std::min(waited, longest_pause).count() * pace() *
           (match.in_real_time() ? match.state.tick_rate : steps_per_second);
  if (owed_ < 1) return false;
  const auto due = static_cast<int>(owed_);
  owed_ -= due;
  if (!match.in_real_time()) {
    session_->ask(request::Step{.count = due});
    return false;
  }
  // One step may cover many ticks, and what it overshoots is waited out.
  due_tick_ = due_tick_.value_or(place().tick) + due;
  if (*due_tick_ > place().tick) session_->ask(request::Step{.until_tick = due_tick_});
  return false;
}

double ReplayControls::pace() const { return playing_ ? std::ldexp(1.0, doublings_) : 0; }

Playback ReplayControls::view() const {
  return {place().step, place().steps, playing_,
          doublings_ < 0 ? fmt::format("1/{}×", 1 << -doublings_) : fmt::format("{}×", 1 << doublings_),
          place().team.empty() ? "Everything" : "Team " + place().team};
}

// The log and any animations belong to the place that is left.
void ReplayControls::seek(std::int64_t step, std::optional<std::string> team) {
  due_tick_.reset();
  session_->ask(request::Seek{std::max(step, first_step_shown), std::move(team)},
                [session = session_](const protocol::message::Ok& /*ok*/) { session->feed.restart(); });
}

void ReplayControls::toggle() {
  playing_ = !playing_;
  due_tick_.reset();
  if (playing_ && place().step >= place().steps) seek(0);
}

void ReplayControls::switch_view() {
  const std::vector<std::string>& teams = place().teams;
  const auto shown = std::ranges::find(teams, place().team);
  const auto next = shown == teams.end() ? teams.begin() : shown + 1;
  seek(place().step, next < teams.end() ? *next : "");
}

}  // namespace fray::client::ui::detail
