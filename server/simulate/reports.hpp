#pragma once

#include "fray/simulate/plan.hpp"
#include "fray/simulate/summary.hpp"

// One summary in three forms. None holds a time or a path, so the same plan always gives the same bytes.
namespace fray::simulate {

std::string as_table(const Plan& plan, const Summary& summary);
std::string as_json(const Plan& plan, const Summary& summary);
std::string as_csv(const Summary& summary);

}  // namespace fray::simulate
