#pragma once

#include <compare>
#include <functional>
#include <queue>
#include <vector>

#include "fray/engine/types.hpp"

namespace fray::engine {

enum class Phase : std::uint8_t { start, windup, unseated, seated };

// The field order is the turn order.
struct Booking {
  Tick tick = 0;
  Phase phase = Phase::unseated;
  EntityId id = EntityId::none;

  friend auto operator<=>(const Booking&, const Booking&) = default;
};

// A booking is never withdrawn. One that no longer matches its entity's pace is skipped when it comes up.
using TurnQueue = std::priority_queue<Booking, std::vector<Booking>, std::greater<>>;

}  // namespace fray::engine
