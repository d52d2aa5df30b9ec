#pragma once

#include "fray/simulate/study.hpp"
#include "fray/simulate/workers.hpp"

// The results and the recordings are the same at any number of threads.
namespace fray::simulate {

// Fills in the runs' results. If it is stopped, every run has the same first matches.
void play_study(Study& study, const Workers& workers);

}  // namespace fray::simulate
