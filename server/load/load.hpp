#pragma once

#include <functional>

#include "fray/load/plan.hpp"
#include "fray/load/tally.hpp"

namespace fray::load {

// Plays against a server on this thread until the plan's time is up. Throws if the matches cannot be set up.
// `on_measuring` comes when the warm-up is over.
Tally run(const Plan& plan, const std::function<void()>& on_measuring);

}  // namespace fray::load
