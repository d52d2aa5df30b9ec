#pragma once

#include <vector>

#include "fray/bots/work.hpp"
#include "fray/engine/battle.hpp"

namespace fray::bots {

// Actions that a seat would take one after the other, within its open turn.
using Line = std::vector<engine::Action>;

// Plays a line in a guess, and then has the basic bot play every seat for a while.
class Playout {
 public:
  struct Horizon {
    // It stops at the seat's first turn from this tick on.
    engine::Tick tick = 0;
    // If it has cost less than this by then, it moves the horizon on, by `stride` and as far as `furthest`.
    Work cheap = 0;
    engine::Tick stride = 0;
    engine::Tick furthest = 0;
    // It stops wherever it is once it has cost this much.
    Work most = 0;
  };

  Playout(const engine::Battle& guess, engine::Seat seat, Line line, Horizon horizon);

  // Applies one input. False once there is no more to play.
  bool play_on();

  const engine::World& world() const { return battle_.world(); }
  Work work() const { return work_; }
  engine::Tick horizon() const { return horizon_.tick; }
  // The guess did not allow its first action.
  bool was_refused() const { return was_refused_; }
  // The seat's turn was still open after the whole line.
  bool can_go_on() const { return can_go_on_; }

 private:
  bool is_in_first_turn() const;
  bool has_reached_horizon();
  bool apply(const engine::Command& command);
  void play_line();
  std::optional<engine::Command> command_for(engine::Seat seat);

  engine::Battle battle_;
  engine::Seat seat_;
  Line line_;
  Horizon horizon_;
  engine::Tick first_tick_;
  std::size_t played_ = 0;
  Work work_;
  bool was_refused_ = false;
  bool can_go_on_ = false;
};

}  // namespace fray::bots
