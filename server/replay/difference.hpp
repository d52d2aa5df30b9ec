#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "fray/engine/world.hpp"

namespace fray::replay {

struct Difference {
  // `event 2, hp of orc #5: applied was 12, is now 14`
  std::string text;
  // The events agree, so the cause may show only in a later step.
  bool only_in_state = false;
};

// The first thing in which two lines of one step differ in meaning. The world lends names to ids.
std::optional<Difference> first_difference(std::string_view was, std::string_view now, const engine::World& world);

}  // namespace fray::replay
