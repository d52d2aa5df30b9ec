#pragma once

#include "fray/simulate/plan.hpp"
#include "fray/simulate/tune/design.hpp"

namespace fray::simulate {

// `team:blue=45..55`, `class:warden=45..55` or `matchup:duelist,warden=35..65`, or all of one kind, as in
// `matchups=35..65`. Throws std::invalid_argument.
std::vector<Target> read_targets(std::string_view typed, const Plan& plan);

// The scenario's classes, if the plan sets one seat against another and lets both draw. Otherwise none.
std::set<std::string> paired_classes_of(const Plan& plan);

}  // namespace fray::simulate
