#pragma once

#include "fray/simulate/study.hpp"

// Plots with two axes.
namespace fray::simulate {

// Of a study with a sweep.
std::string sweep_curve(const Study& study, const RateName& name);
std::string histogram(const Spread& spread);

}  // namespace fray::simulate
