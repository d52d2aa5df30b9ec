#pragma once

#include <optional>

#include "fray/engine/types.hpp"

namespace fray::view {

struct Viewer {
  // Empty for a spectator.
  std::optional<engine::Seat> seat;
  // Off in recordings, where a new colour or title must not count as a change.
  bool with_looks = true;

  friend bool operator==(const Viewer&, const Viewer&) = default;
};

inline constexpr Viewer recorder{.with_looks = false};

}  // namespace fray::view
