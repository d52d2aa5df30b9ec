#pragma once

#include <functional>

#include "fray/simulate/plan.hpp"
#include "fray/simulate/summary.hpp"

namespace fray::simulate {

// Called after each match, by one thread at a time, with the number that are done.
using Progress = std::function<void(int)>;

// Plays all of a plan's matches. The summary and the recordings are the same at any number of threads.
Summary play_all(const Plan& plan, int threads, const Progress& progress = {});

}  // namespace fray::simulate
