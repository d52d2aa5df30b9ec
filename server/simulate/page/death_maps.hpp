#pragma once

#include "fray/simulate/summary.hpp"

namespace fray::simulate {

// A map for each team and floor with deaths, or nothing if there is none.
std::string death_maps(const Summary& summary);

}  // namespace fray::simulate
