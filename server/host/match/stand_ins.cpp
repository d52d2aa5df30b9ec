#include "fray/host/match/stand_ins.hpp"

#include <algorithm>

namespace fray::host {
namespace {

bool is_with_its_player(const engine::World& world, engine::Seat seat) {
  return world[seat].controller == engine::Controller::player;
}

}  // namespace

void StandIns::follow_audience(const Audience& audience, Time now) {
  for (std::size_t number = 0; number < gone_since_.size(); ++number) {
    std::optional<Time>& since = gone_since_[number];
    if (audience.count(static_cast<engine::Seat>(number)) > 0) {
      since.reset();
    } else if (!since) {
      since = now;
    }
  }
}

void StandIns::note_sign_of_life(engine::Seat seat, Time now) {
  // One who joins is in the audience only after the commit.
  if (std::optional<Time>& since = gone_since_.at(number_of(seat))) since = now;
  if (record_.metadata()[seat].is_hurried()) record_.change_metadata()[seat].hurried_by = SeatHolder::no_seat;
}

std::vector<StandIns::Hurry> StandIns::follow_hurries(Time now) {
  std::vector<Hurry> changed;
  const bool runs = !record_.metadata().paused;
  for (std::size_t number = 0; number < gone_since_.size(); ++number) {
    const auto seat = static_cast<engine::Seat>(number);
    const SeatHolder& holder = record_.metadata()[seat];
    if (holder.is_hurried() && !is_still_needed(seat)) record_.change_metadata()[seat].hurried_by = SeatHolder::no_seat;
    if (!holder.is_hurried()) {
      if (const auto ended = countdowns_.extract(seat))
        changed.push_back({.seat = seat, .by = ended.mapped().by, .over = true});
      continue;
    }
    const auto [entry, is_new] = countdowns_.try_emplace(
        seat, Countdown{.by = static_cast<engine::Seat>(holder.hurried_by), .left = hurry_delay_});
    Countdown& countdown = entry->second;
    if (!is_new && countdown.end.has_value() == runs) continue;
    if (countdown.end) countdown.left = *countdown.end - now;
    countdown.end = runs ? std::optional(now + countdown.left) : std::nullopt;
    changed.push_back(reading_of(seat, countdown, now));
  }
  return changed;
}

std::vector<StandIns::Hurry> StandIns::hurries(Time now) const {
  std::vector<Hurry> readings;
  readings.reserve(countdowns_.size());
  for (const auto& [seat, countdown] : countdowns_) readings.push_back(reading_of(seat, countdown, now));
  return readings;
}

std::optional<StandIns::Due> StandIns::first_due() const {
  const engine::World& world = record_.world();
  if (countdowns_.empty() && !world.scenario().stand_in_ms) return {};
  if (world.phase != engine::Phase::running || record_.metadata().paused) return {};
  std::optional<Due> first;
  for (std::size_t number = 0; number < gone_since_.size(); ++number) {
    const auto seat = static_cast<engine::Seat>(number);
    const Time end = end_of_patience(seat);
    if (end == Time::max() || !is_with_its_player(world, seat) || !has_company(seat)) continue;
    // A timer has promised each turn its time, also the next one.
    if (record_.metadata().terms.timer.turn_ms > 0 && world.turn_of(seat) == nullptr) continue;
    const Time time = std::max(end, clocks_.deadline_of(seat).value_or(end));
    if (!first || time < first->time) first = Due{seat, time};
  }
  return first;
}

bool StandIns::is_still_needed(engine::Seat seat) const {
  const engine::World& world = record_.world();
  const auto by = static_cast<engine::Seat>(record_.metadata()[seat].hurried_by);
  return world.phase == engine::Phase::running && is_with_its_player(world, seat) && is_with_its_player(world, by) &&
         has_a_part_to_play(world, seat);
}

StandIns::Hurry StandIns::reading_of(engine::Seat seat, const Countdown& countdown, Time now) const {
  Duration left = countdown.end ? end_of_patience(seat) - now : countdown.left;
  for (const TurnClocks::Reading& clock : clocks_.read(record_, now)) {
    if (clock.seat == seat) left = std::max<Duration>(left, clock.turn + clock.bank);
  }
  return {seat, countdown.by, std::chrono::ceil<std::chrono::milliseconds>(std::max(left, Duration::zero())),
          countdown.end.has_value()};
}

Time StandIns::end_of_patience(engine::Seat seat) const {
  const std::optional<Time>& gone_since = gone_since_.at(number_of(seat));
  Time end = Time::max();
  if (const auto found = countdowns_.find(seat); found != countdowns_.end()) {
    end = found->second.end.value_or(end);
    if (gone_since) end = std::min(end, *gone_since + hurry_delay_);
  }
  const std::optional<int>& stand_in_ms = record_.world().scenario().stand_in_ms;
  // A fork's free seats wait for whoever will take them.
  if (stand_in_ms && gone_since && record_.metadata()[seat].taken() && !record_.has_turn_timer())
    end = std::min(end, *gone_since + std::chrono::milliseconds(*stand_in_ms));
  return end;
}

// When the last player goes, as in an outage, the match waits for them all.
bool StandIns::has_company(engine::Seat seat) const {
  for (std::size_t number = 0; number < gone_since_.size(); ++number) {
    const auto other = static_cast<engine::Seat>(number);
    if (other != seat && !gone_since_[number] && is_with_its_player(record_.world(), other)) return true;
  }
  return false;
}

}  // namespace fray::host
