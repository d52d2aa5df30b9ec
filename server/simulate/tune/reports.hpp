#pragma once

#include "fray/simulate/tune/tuning.hpp"

// Of a tuning that has been run.
namespace fray::simulate {

// By the confirming matches alone.
bool meets_all_targets(const Tuning& tuning);

// It ends with the patch. `git apply` and `patch` skip what comes before.
std::string as_text(const Tuning& tuning);
std::string as_json(const Tuning& tuning);

}  // namespace fray::simulate
