#include "fray/host/match/turn_clocks.hpp"

namespace fray::host {

using std::chrono::milliseconds;

bool TurnClocks::follow(MatchRecord& record, const Loop& clock) {
  if (record.metadata().terms.timer.turn_ms == 0) return false;
  const Time now = clock.now();
  const std::optional<engine::Seat> awaited = record.awaited_player();
  const engine::Tick tick = record.battle().world().tick;
  if (turn_ && (turn_->seat != awaited || turn_->tick != tick)) close(record, now);
  if (!awaited) return false;

  const bool runs = !record.metadata().paused;
  if (turn_ && turn_->since.has_value() == runs) return false;
  turn_ = Turn{*awaited, tick, turn_ ? turn_->used(now) : Duration::zero(), runs ? std::optional(now) : std::nullopt};
  const Reading left = *read(record, now);
  deadline_ = now + left.turn + left.bank;
  return true;
}

engine::Seat TurnClocks::expire(MatchRecord& record, Time now) {
  const engine::Seat seat = turn_->seat;
  close(record, now);
  return seat;
}

std::optional<TurnClocks::Reading> TurnClocks::read(const MatchRecord& record, Time now) const {
  if (!turn_) return {};
  const TimerTerms& timer = record.metadata().terms.timer;
  const milliseconds zero{};
  const milliseconds turn = milliseconds(timer.turn_ms) - std::chrono::floor<milliseconds>(turn_->used(now));
  const milliseconds bank = milliseconds(timer.bank_ms - record.metadata()[turn_->seat].bank_used_ms);
  return Reading{turn_->seat, std::max(turn, zero), std::max(bank + std::min(turn, zero), zero),
                 turn_->since.has_value()};
}

void TurnClocks::close(MatchRecord& record, Time now) {
  const std::int64_t used_ms = record.metadata().terms.timer.bank_ms - read(record, now)->bank.count();
  if (used_ms != record.metadata()[turn_->seat].bank_used_ms)
    record.change_metadata()[turn_->seat].bank_used_ms = used_ms;
  turn_.reset();
}

}  // namespace fray::host
