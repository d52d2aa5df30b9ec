#pragma once

#include <istream>

#include "fray/content/pack.hpp"

namespace fray::replay {

struct Updated {
  std::string recording;
  std::int64_t steps = 0;
  std::int64_t old_steps = 0;
  // The first step that is refused or has other events; 0 if there is none.
  std::int64_t first_change = 0;
  // Of bots and of the clock, for which the match no longer has a place.
  std::int64_t inputs_passed_over = 0;
  // The old lines from the first input that no longer applies, or empty; and which that is, and why.
  std::string rest;
  std::int64_t rest_steps = 0;
  std::string refusal;
};

// Records the same players' inputs under the latest rules, and under `pack` if there is one. Bots choose afresh
// after the first change. Throws on a recording that is not whole.
Updated update(std::istream& recording, const std::shared_ptr<const content::Pack>& pack);

}  // namespace fray::replay
