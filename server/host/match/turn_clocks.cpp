#include "fray/host/match/turn_clocks.hpp"

#include <algorithm>

#include "fray/host/base/invariants.hpp"

namespace fray::host {

std::vector<TurnClocks::Reading> TurnClocks::follow(MatchRecord& record, std::span<const AwaitedTurn> awaited,
                                                    Time now) {
  for (auto entry = clocks_.cbegin(); entry != clocks_.cend();) {
    if (std::ranges::count(awaited, entry->second.turn) > 0) {
      ++entry;
    } else {
      entry = close(record, entry, std::max(std::min(now, charged_until_), entry->second.since.value_or(now)));
    }
  }
  if (!record.world().seals_choices()) {
    std::erase_if(closed_, [&](const Clock& clock) {
      return std::ranges::count(awaited, clock.turn.seat, &AwaitedTurn::seat) == 0;
    });
  }
  const bool runs = !record.metadata().paused;
  std::vector<Reading> changed;
  for (const AwaitedTurn& turn : awaited) {
    const auto [entry, is_new] = clocks_.try_emplace(turn.seat);
    Clock& clock = entry->second;
    if (!is_new && clock.since.has_value() == runs) {
      if (std::exchange(clock.is_news, false)) changed.push_back(reading_of(record, *entry, now));
      continue;
    }
    const Duration paused = std::chrono::milliseconds(record.metadata()[turn.seat].paused_turn_ms);
    clock = {.turn = turn, .used_before = is_new ? std::max(paused, used_earlier(turn)) : clock.used(now)};
    if (runs) clock.since = now;
    const Reading left = changed.emplace_back(reading_of(record, *entry, now));
    if (runs) clock.deadline = now + left.turn + left.bank;
  }
  store_stopped_clocks(record);
  return changed;
}

void TurnClocks::restore(const MatchRecord& record, const AwaitedTurn& turn, Time deadline, Time now) {
  const TimerTerms& timer = record.metadata().terms.timer;
  const std::chrono::milliseconds whole(std::int64_t{timer.turn_ms} + timer.bank_ms -
                                        record.metadata()[turn.seat].bank_used_ms);
  clocks_[turn.seat] = {turn, whole - (deadline - now), now, deadline, /*is_news=*/true};
}

std::vector<Agenda::ClosedTurn> TurnClocks::closed_turns() const {
  std::vector<Agenda::ClosedTurn> turns;
  turns.reserve(closed_.size());
  for (const Clock& clock : closed_)
    turns.push_back({clock.turn, std::chrono::floor<std::chrono::milliseconds>(clock.used_before)});
  return turns;
}

void TurnClocks::postpone(Duration delay) {
  for (auto& [seat, clock] : clocks_) {
    if (!clock.since) continue;
    clock.used_before -= delay;
    clock.deadline += delay;
    clock.is_news = true;
  }
}

Duration TurnClocks::used_earlier(const AwaitedTurn& turn) {
  const auto same = std::ranges::find(closed_, turn, &Clock::turn);
  const bool goes_on = same != closed_.end();
  const Duration used = goes_on ? same->used_before : Duration::zero();
  // A new turn also renews the time for answers.
  std::erase_if(closed_, [&](const Clock& clock) {
    return clock.turn.seat == turn.seat && (clock.turn.is_answer == turn.is_answer || (!goes_on && !turn.is_answer));
  });
  return used;
}

void TurnClocks::store_stopped_clocks(MatchRecord& record) const {
  for (std::size_t number = 0; number < record.metadata().seats.size(); ++number) {
    const auto seat = static_cast<engine::Seat>(number);
    const auto entry = clocks_.find(seat);
    const bool is_stopped = entry != clocks_.end() && !entry->second.since;
    const std::int64_t used_ms =
        is_stopped ? std::chrono::floor<std::chrono::milliseconds>(entry->second.used_before).count() : 0;
    if (used_ms != record.metadata()[seat].paused_turn_ms) record.change_metadata()[seat].paused_turn_ms = used_ms;
  }
}

std::vector<TurnClocks::Reading> TurnClocks::read(const MatchRecord& record, Time now) const {
  std::vector<Reading> readings;
  readings.reserve(clocks_.size());
  for (const auto& entry : clocks_) readings.push_back(reading_of(record, entry, now));
  return readings;
}

std::optional<Time> TurnClocks::first_deadline() const {
  if (clocks_.empty()) return {};
  const Clock& first = first_to_expire()->second;
  if (!first.since) return {};
  return first.deadline;
}

std::optional<Time> TurnClocks::deadline_of(engine::Seat seat) const {
  const auto entry = clocks_.find(seat);
  return entry == clocks_.end() ? std::nullopt : std::optional(entry->second.deadline);
}

engine::Seat TurnClocks::expire_first(MatchRecord& record, Time now) {
  require(first_deadline().value_or(Time::max()) <= now, "a turn expires only once its time is up");
  const auto first = first_to_expire();
  const engine::Seat seat = first->first;
  close(record, first, now);
  // Only a choice that the timeout has sealed can be taken back.
  if (!record.world().seals_choices()) closed_.pop_back();
  return seat;
}

TurnClocks::Reading TurnClocks::reading_of(const MatchRecord& record, const BySeat::value_type& entry, Time now) {
  using std::chrono::milliseconds;
  const auto& [seat, clock] = entry;
  const TimerTerms& timer = record.metadata().terms.timer;
  const milliseconds zero{};
  // Below zero once the turn draws on the bank.
  const milliseconds turn = milliseconds(timer.turn_ms) - std::chrono::floor<milliseconds>(clock.used(now));
  const milliseconds bank = milliseconds(timer.bank_ms - record.metadata()[seat].bank_used_ms);
  // A grace can leave it more than its whole time, which no client expects to be told.
  return {seat, std::clamp(turn, zero, milliseconds(timer.turn_ms)), std::max(bank + std::min(turn, zero), zero),
          clock.since.has_value()};
}

TurnClocks::BySeat::const_iterator TurnClocks::first_to_expire() const {
  return std::ranges::min_element(clocks_, {}, [](const auto& entry) { return entry.second.deadline; });
}

TurnClocks::BySeat::const_iterator TurnClocks::close(MatchRecord& record, BySeat::const_iterator entry, Time now) {
  const engine::Seat seat = entry->first;
  const std::int64_t used_ms = record.metadata().terms.timer.bank_ms - reading_of(record, *entry, now).bank.count();
  if (used_ms != record.metadata()[seat].bank_used_ms) record.change_metadata()[seat].bank_used_ms = used_ms;
  if (record.metadata()[seat].paused_turn_ms != 0) record.change_metadata()[seat].paused_turn_ms = 0;
  // What it drew on its bank has just been charged.
  const Duration whole_turn = std::chrono::milliseconds(record.metadata().terms.timer.turn_ms);
  closed_.push_back({entry->second.turn, std::min(entry->second.used(now), whole_turn)});
  return clocks_.erase(entry);
}

}  // namespace fray::host
