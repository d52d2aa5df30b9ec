#pragma once

#include "fray/content/node.hpp"

namespace fray::content {

// Terms joined by + and -: at most one roll (`2d6`, `d4`), whole numbers, and a percentage of maximum HP (`25%`).
std::optional<engine::Amount> read_amount(const Node& node);

}  // namespace fray::content
