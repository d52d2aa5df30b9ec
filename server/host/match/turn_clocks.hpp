#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "fray/host/base/loop.hpp"
#include "fray/host/match/match_record.hpp"

namespace fray::host {

// A clock for each seat that the match waits for. The metadata keeps the banks and where a pause stopped each clock,
// and the agenda keeps the deadlines. Its `LiveMatch` owns it.
class TurnClocks {
 public:
  struct Reading {
    engine::Seat seat{};
    std::chrono::milliseconds turn{};
    std::chrono::milliseconds bank{};
    bool running = false;
  };

  // Charges the bank of each seat whose turn is no longer awaited, and starts a clock for each new turn. Returns the
  // clocks that have started, or that a pause has stopped or let go on.
  std::vector<Reading> follow(MatchRecord& record, std::span<const AwaitedTurn> awaited, Time now);
  // For a match that has just been loaded. The next `follow` returns the clock as one that has started.
  void restore(const MatchRecord& record, const AwaitedTurn& turn, Time deadline, Time now);
  void restore(const Agenda::ClosedTurn& turn) { closed_.push_back({turn.which, turn.used}); }
  std::vector<Agenda::ClosedTurn> closed_turns() const;
  // What comes after may have been an outage, so a turn that ends is not charged for it.
  void charge_until(Time time) { charged_until_ = time; }
  bool charges_all_time() const { return charged_until_ == Time::max(); }
  // Gives each running clock that much more time. The next `follow` returns them.
  void postpone(Duration delay);
  // In seat order.
  std::vector<Reading> read(const MatchRecord& record, Time now) const;

  // When the first running clock runs out.
  std::optional<Time> first_deadline() const;
  // Empty if the seat has no clock. `Time::max()` while it is paused.
  std::optional<Time> deadline_of(engine::Seat seat) const;
  // Removes that clock, charges its bank and returns its seat. Of several that run out together, the lowest seat's.
  engine::Seat expire_first(MatchRecord& record, Time now);

 private:
  struct Clock {
    AwaitedTurn turn;
    Duration used_before{};
    // Empty while paused.
    std::optional<Time> since;
    Time deadline = Time::max();
    bool is_news = false;

    Duration used(Time now) const { return used_before + (since ? now - *since : Duration::zero()); }
  };
  using BySeat = std::map<engine::Seat, Clock>;

  static Reading reading_of(const MatchRecord& record, const BySeat::value_type& entry, Time now);
  void store_stopped_clocks(MatchRecord& record) const;
  BySeat::const_iterator first_to_expire() const;
  // Returns the next one.
  BySeat::const_iterator close(MatchRecord& record, BySeat::const_iterator entry, Time now);

  // What that turn has used of its time already.
  Duration used_earlier(const AwaitedTurn& turn);

  BySeat clocks_;
  // Clocks that may yet go on: an answer interrupts a turn, and a sealed choice can be withdrawn. Two a seat at most.
  std::vector<Clock> closed_;
  Time charged_until_ = Time::max();
};

}  // namespace fray::host
