#pragma once

#include "fray/simulate/plan.hpp"
#include "fray/simulate/summary.hpp"

namespace fray::simulate {

// Plays one match of a checked plan with a bot in every seat, and writes its recording if the plan keeps them.
Summary play_match(const Plan& plan, int number);

}  // namespace fray::simulate
