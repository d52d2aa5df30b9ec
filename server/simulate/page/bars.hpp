#pragma once

#include "fray/simulate/comparison.hpp"

// Plots with a row for each name. Each is empty if it would have no rows.
namespace fray::simulate {

std::string rate_bars(const Summary& summary, Subject subject);
std::string change_bars(const Comparison& comparison);
std::string ending_bars(const Summary& summary);
std::string source_bars(const Summary& summary);
std::string matchup_matrix(const Summary& summary);

}  // namespace fray::simulate
