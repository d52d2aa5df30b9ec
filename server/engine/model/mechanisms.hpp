#pragma once

#include <optional>

#include "fray/engine/model/passives.hpp"

namespace fray::engine {

struct Pack;

// Which mechanisms a pack uses anywhere, so that it pays nothing for the others.
struct Mechanisms {
  SetOf<When> events;
  SetOf<Modified> modified;
  bool redirects = false;
  bool conditions = false;
  // The largest. Empty if there are no auras.
  std::optional<int> aura_radius;
  // Any action, even a step, may read or change more than the actors whom it reaches.
  bool reach_far = false;
};

Mechanisms mechanisms_of(const Pack& pack);

}  // namespace fray::engine
