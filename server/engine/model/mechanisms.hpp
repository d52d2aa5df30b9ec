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
  bool required_prompts = false;
  bool terrain_costs = false;
  // What a team remembers of a cell may be out of date.
  bool changing_terrain = false;
  // A shot can go where its shooter does not see, however near that is.
  bool terrain_that_hides = false;
  // The largest. Empty if there are no auras.
  std::optional<int> aura_radius;
  // Any action, even a step, may read or change more than the actors whom it reaches.
  bool reach_far = false;
};

Mechanisms mechanisms_of(const Pack& pack);

}  // namespace fray::engine
