#pragma once

#include <vector>

#include "fray/bots/judge.hpp"
#include "fray/bots/work.hpp"
#include "fray/engine/battle.hpp"

namespace fray::bots {

// An action that a seat means to take in its turn at that tick.
struct Intent {
  engine::Tick tick = 0;
  engine::Action action;
};

using Line = std::vector<Intent>;

// Plays a guess for a while: the seat by its line as far as that goes, and all else by the basic bot.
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

  // Whether rivals' seats step towards the seat's actors where the basic bot would.
  enum class Rivals : std::uint8_t { close_in, hold_ground };

  Playout(const engine::Battle& guess, engine::Seat seat, Line line, Horizon horizon, Rivals rivals);

  // Applies one input. False once there is no more to play.
  bool play_on(const Judge& judge);
  // How the sides stand by the horizon. Under ordered and loose turns it is the mean over one turn's time, so that it
  // does not matter who happened to strike last.
  Score standing(const Judge& judge) const;

  const engine::Battle& battle() const { return battle_; }
  const engine::World& world() const { return battle_.world(); }
  Work work() const { return work_; }
  engine::Tick horizon() const { return horizon_.tick; }
  // The guess did not allow its first action.
  bool was_refused() const { return was_refused_; }
  // The tick of the seat's first choice after the whole line, once it has come to that.
  std::optional<engine::Tick> next_choice() const { return next_choice_; }

 private:
  // How the sides stood up to that tick.
  struct Span {
    engine::Tick end = 0;
    Score standing = 0;
  };

  bool play_one();

  bool has_reached_horizon();
  bool apply(const engine::Command& command);
  bool play_intent();
  std::optional<engine::Command> command_for(engine::Seat seat);

  engine::Battle battle_;
  engine::Seat seat_;
  Line line_;
  Horizon horizon_;
  Rivals rivals_;
  engine::Tick first_tick_;
  std::size_t played_ = 0;
  std::vector<Span> spans_;
  Work work_;
  bool was_refused_ = false;
  bool has_left_line_ = false;
  std::optional<engine::Tick> next_choice_;
};

}  // namespace fray::bots
