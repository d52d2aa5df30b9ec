#include "fray/load/party.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "fray/support/text.hpp"

namespace fray::load {
namespace {

Clock::duration time_for(int commands, const Plan& plan) {
  return std::chrono::duration_cast<Clock::duration>(Seconds(commands / plan.rate));
}

}  // namespace

Party::Party(Run& run, int number) : run_(run), number_(number) { bots_.emplace_back(run_, *this, 0).go_on(); }

std::optional<protocol::Seed> Party::seed() const {
  if (!run_.plan.seed) return {};
  return protocol::Seed{fmt::format("{}/{}/{}", *run_.plan.seed, number_, matches_finished_)};
}

void Party::start_playing(Clock::time_point start) {
  last_progress_ = start;
  if (run_.plan.rate > 0) due_ = start + time_for(number_, run_.plan);
  go_on();
}

void Party::go_on() {
  if (!is_seated_ && seats_ > 0 && std::ranges::all_of(bots_, &Bot::is_in_the_match)) {
    is_seated_ = true;
    run_.on_seated();
  }
  if (sent_ || has_played_enough() || run_.phase == Phase::setting_up || run_.phase == Phase::settling) return;
  if (!has_ended_) return play();
  ++run_.tally.matches_finished;
  ++matches_finished_;
  hand_in_receipts();
  move_to({});
}

void Party::play() {
  if (has_alarm_) return;
  if (due_ && *due_ > Clock::now()) {
    has_alarm_ = true;
    return run_.loop.at(*due_, [this] {
      has_alarm_ = false;
      last_progress_ = *due_;
      go_on();
    });
  }
  for (int tried = 0; tried < seats_; ++tried) {
    last_player_ = (last_player_ + 1) % seats_;
    if (!bots_[last_player_].can_play()) continue;
    sent_ = due_ ? *due_ : Clock::now();
    return bots_[last_player_].play();
  }
}

void Party::check_progress(Clock::time_point now) {
  const bool is_idle = has_alarm_ || has_played_enough() || (run_.phase == Phase::setting_up && is_seated_) ||
                       (run_.phase == Phase::settling && !sent_);
  if (is_idle || now - last_progress_ < run_.plan.patience) return;
  last_progress_ = now;
  run_.count_error("stalled", fmt::format("{} did not answer within {} s", printable(run_.plan.server.text()),
                                          run_.plan.patience.count()));
  for (Bot& bot : bots_) bot.reconnect();
}

void Party::hand_in_receipts() {
  for (Bot& bot : bots_) bot.hand_in_receipt();
}

void Party::move_to(std::string match) {
  match_ = std::move(match);
  has_ended_ = false;
  last_progress_ = Clock::now();
  for (Bot& bot : bots_) bot.go_on();
}

void Party::seat_bots(int seats) {
  if (seats_ > 0) return;
  seats_ = std::max(seats, 1);
  for (int seat = 1; seat < seats_; ++seat) bots_.emplace_back(run_, *this, seat).go_on();
  for (int count = 0; count < run_.plan.spectators; ++count) bots_.emplace_back(run_, *this, std::nullopt).go_on();
}

void Party::count_command() {
  last_progress_ = Clock::now();
  ++run_.tally.acknowledged;
  if (run_.phase == Phase::measuring) ++commands_;
  if (run_.phase == Phase::measuring) run_.tally.latencies.add(last_progress_ - *sent_);
  sent_.reset();
  if (due_) *due_ += time_for(run_.plan.matches, run_.plan);
}

}  // namespace fray::load
