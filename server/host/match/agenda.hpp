#pragma once

#include <vector>

#include "fray/engine/model/types.hpp"
#include "fray/store/store.hpp"

namespace fray::host {

// An open turn that a player is to take. The same seat with another number has another turn.
struct AwaitedTurn {
  engine::Seat seat{};
  std::int64_t number = 0;
  // It is open for a required prompt, and so has a time of its own.
  bool is_answer = false;

  friend bool operator==(const AwaitedTurn&, const AwaitedTurn&) = default;
};

// Whom a running match waits for, and until when. It is stored with every commit, so that lists can show it and
// deadlines can fire while the match is not in memory.
struct Agenda {
  struct Turn {
    AwaitedTurn which;
    // False only under loose turns, while nobody waits for it.
    bool is_awaited = true;
    // A bit for each seat that may be told of it.
    std::uint64_t known_to = 0;
    std::optional<Date> deadline;

    friend bool operator==(const Turn&, const Turn&) = default;
  };

  // One that may go on: an answer interrupts a turn, and a sealed choice can be withdrawn.
  struct ClosedTurn {
    AwaitedTurn which;
    std::chrono::milliseconds used{};

    friend bool operator==(const ClosedTurn&, const ClosedTurn&) = default;
  };

  // Those that are open and that no bot plays, in seat order.
  std::vector<Turn> turns;
  std::vector<ClosedTurn> closed;
  // The first deadline, or a time that has passed if the match has something to play by itself.
  std::optional<Date> alarm;
  // Those that have expired since anyone last followed the match.
  int missed_turns = 0;
  // Its players see each step as it is played, so the time of the last one is no secret.
  bool is_played_openly = false;

  const Turn* turn_of(engine::Seat seat) const;
  void postpone(std::chrono::milliseconds delay);

  store::Agenda save() const;
  static Agenda restore(const store::Agenda& saved);

  friend bool operator==(const Agenda&, const Agenda&) = default;
};

}  // namespace fray::host
