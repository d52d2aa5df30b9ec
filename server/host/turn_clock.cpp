#include "fray/host/turn_clock.hpp"

namespace fray::host {

using std::chrono::milliseconds;

bool TurnClock::follow(Game& game, const Loop& clock) {
  if (game.roster().terms.timer.turn_ms == 0) return false;
  const Time now = clock.now();
  const std::optional<engine::Seat> awaited = game.awaited_player();
  const engine::Tick tick = game.battle().world().tick;
  if (turn_ && (turn_->seat != awaited || turn_->tick != tick)) close(game, now);
  if (!awaited) return false;

  const bool runs = !game.roster().paused;
  if (turn_ && turn_->since.has_value() == runs) return false;
  turn_ = Turn{*awaited, tick, turn_ ? turn_->used(now) : Duration::zero(), runs ? std::optional(now) : std::nullopt};
  const Reading left = *read(game, now);
  deadline_ = now + left.turn + left.bank;
  return true;
}

engine::Seat TurnClock::expire(Game& game, Time now) {
  const engine::Seat seat = turn_->seat;
  close(game, now);
  return seat;
}

std::optional<TurnClock::Reading> TurnClock::read(const Game& game, Time now) const {
  if (!turn_) return {};
  const TimerTerms& timer = game.roster().terms.timer;
  const milliseconds zero{};
  const milliseconds turn = milliseconds(timer.turn_ms) - std::chrono::floor<milliseconds>(turn_->used(now));
  const milliseconds bank = milliseconds(timer.bank_ms - game.roster()[turn_->seat].bank_used_ms);
  return Reading{turn_->seat, std::max(turn, zero), std::max(bank + std::min(turn, zero), zero),
                 turn_->since.has_value()};
}

void TurnClock::close(Game& game, Time now) {
  const std::int64_t used_ms = game.roster().terms.timer.bank_ms - read(game, now)->bank.count();
  if (used_ms != game.roster()[turn_->seat].bank_used_ms) game.change_roster()[turn_->seat].bank_used_ms = used_ms;
  turn_.reset();
}

}  // namespace fray::host
