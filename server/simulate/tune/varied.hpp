#pragma once

#include "fray/simulate/edits/pack_text.hpp"
#include "fray/simulate/plan.hpp"
#include "fray/simulate/tune/design.hpp"

namespace fray::simulate {

// For `--vary`. The plan has the text's pack. Throws std::invalid_argument if the present value cannot be placed among
// the range's, or if the pack refuses either end of it.
Varied read_varied(std::string_view typed, const PackText& text, const Plan& plan);

}  // namespace fray::simulate
