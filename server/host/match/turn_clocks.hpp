#pragma once

#include <optional>

#include "fray/host/base/loop.hpp"
#include "fray/host/match/match_record.hpp"

namespace fray::host {

// Times the turn that a match waits on. Only the banks are stored, so a match that is loaded again gives the open turn
// its whole time.
class TurnClocks {
 public:
  struct Reading {
    engine::Seat seat{};
    std::chrono::milliseconds turn{};
    std::chrono::milliseconds bank{};
    bool running = false;
  };

  // Catches up with the game, charging the bank for a turn that has closed. Returns whether there is a new reading.
  bool follow(MatchRecord& record, const Loop& clock);
  // Closes the turn, whose time has run out, and returns its seat.
  engine::Seat expire(MatchRecord& record, Time now);

  std::optional<Reading> read(const MatchRecord& record, Time now) const;
  std::optional<Time> deadline() const { return turn_ && turn_->since ? std::optional(deadline_) : std::nullopt; }

 private:
  struct Turn {
    engine::Seat seat{};
    engine::Tick tick = 0;
    Duration used_before{};
    // Empty while paused.
    std::optional<Time> since;

    Duration used(Time now) const { return used_before + (since ? now - *since : Duration::zero()); }
  };

  void close(MatchRecord& record, Time now);

  std::optional<Turn> turn_;
  Time deadline_;
};

}  // namespace fray::host
