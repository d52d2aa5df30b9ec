#pragma once

#include <map>
#include <optional>
#include <string>

#include "fray/engine/world/world.hpp"

namespace fray::replay {

// How a match stands after its last step.
struct MatchEnding {
  bool is_finished = false;
  std::optional<std::string> winner;
  std::int64_t steps = 0;
  engine::Tick tick = 0;
  // The sum that each team has left.
  std::map<std::string, std::int64_t> hp;
};

MatchEnding ending_of(const engine::World& world, std::int64_t steps);

// One match, as it was recorded and as it goes under another pack.
struct Outcomes {
  MatchEnding was;
  MatchEnding now;
  // Recorded inputs that no longer apply, other than those of bots and the clock.
  std::int64_t inputs_replaced = 0;

  bool has_same_winner() const { return was.is_finished == now.is_finished && was.winner == now.winner; }
  bool has_same_length() const { return was.steps == now.steps && was.tick == now.tick; }
  // `was a win for blue, is now unfinished`, or `still a win for blue`
  std::string result_text() const;
  // With whatever else has changed. It is printable.
  std::string text() const;
};

}  // namespace fray::replay
