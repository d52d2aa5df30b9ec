#pragma once

#include <set>

#include "fray/simulate/plan.hpp"

namespace fray::simulate {

// The classes that can bring the definition at `pointer` into a match of the plan: through a skill, the status that it
// gives, and so on. None if it may be in any match. It goes by the names that definitions mention, and errs towards
// more.
std::set<std::string> classes_that_use(const std::string& pointer, const Plan& plan);

}  // namespace fray::simulate
