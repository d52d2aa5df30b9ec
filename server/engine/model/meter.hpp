#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fray/engine/model/limits.hpp"

namespace fray::engine {

// The work that a step has done. It decides where a long run of turns is cut, so searches count it too.
using Effort = std::int64_t;

namespace effort_of {
inline constexpr int cell = 1;
inline constexpr int object_turn = 8;
inline constexpr int actor_turn = 32;
inline constexpr int script_instruction = 1;
inline constexpr int script_call_in_a_guess = 1000;
}  // namespace effort_of

// What the counts of work decided in one step. Another Lua, another processor or a faster search counts differently,
// so these are recorded with the input, and a replay follows them.
struct Facts {
  // The step was cut after this many turns.
  std::optional<int> cut;
  // The step's calls of scripts, counted from 0, in which a budget ran out. In rising order.
  std::vector<int> exhausted;
  // The pack's scripts have been edited since, so the live limits hold for them. No record has this.
  bool is_of_other_scripts = false;

  friend bool operator==(const Facts&, const Facts&) = default;
};

// Counts the work of one step, and says when a limit is reached.
struct Meter {
  bool is_cut_due(int turns) const {
    constexpr Effort limit = Effort{limits::turns_per_step} * effort_of::actor_turn;
    if (!recorded) return effort >= limit;
    return recorded->cut == turns || effort >= limit * limits::replay_tolerance;
  }

  // The limit that holds for the next call of a script. A replay still runs a call that is recorded as exhausted, so a
  // forged record cannot make a short one fail.
  std::int64_t limit_of_next_call(std::int64_t limit) const {
    if (!recorded || recorded->is_of_other_scripts) return limit;
    const bool was_exhausted = std::ranges::binary_search(recorded->exhausted, script_calls);
    return was_exhausted ? limit / limits::replay_tolerance : limit * limits::replay_tolerance;
  }

  // Keeps the calls that were made in a copy of the world, so that later calls get the same numbers in a replay.
  void count_calls_of(const Meter& other) {
    script_calls = other.script_calls;
    facts.exhausted = other.facts.exhausted;
  }

  // Empty in live play.
  std::optional<Facts> recorded;
  Facts facts;
  Effort effort = 0;
  int script_calls = 0;
  // For the log.
  std::vector<std::string> script_errors;
  std::vector<std::string> printed;
};

}  // namespace fray::engine
