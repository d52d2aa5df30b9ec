#pragma once

#include <vector>

#include <nlohmann/json.hpp>

#include "fray/replay/timeline.hpp"

// A recording's steps as those of a scripted test.
namespace fray::replay {

struct CutStep {
  // What it does, and what it expects.
  nlohmann::ordered_json deed;
  nlohmann::ordered_json expected;
  // The recording's step at which it ends.
  std::int64_t last = 0;
};

// From the cursor's step to `to`. A second's ticks in a row become one step, but none runs across `at`.
std::vector<CutStep> steps_between(Cursor cursor, std::int64_t at, std::int64_t to);

// A few steps after the cursor's, at the end of a turn.
std::int64_t usual_end(Cursor cursor);

}  // namespace fray::replay
