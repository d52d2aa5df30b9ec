#pragma once

#include <string_view>

#include "fray/content/formulas/formulas.hpp"
#include "fray/content/formulas/scanner.hpp"

namespace fray::content {

// Throws BadFormula.
engine::Formula parse_formula(std::string_view text, const engine::Pack& pack, const FormulaUse& use);

}  // namespace fray::content
