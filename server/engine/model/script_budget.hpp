#pragma once

#include <cstdint>

namespace fray::engine {

// What some calls of scripts share: those of one turn, or those that draw a scenario's floors.
struct ScriptBudget {
  std::int64_t work = 0;
  // Those that succeeded, or failed for a reason of their own.
  int calls_within = 0;
  // Every later call fails without running.
  bool is_exhausted = false;
};

}  // namespace fray::engine
