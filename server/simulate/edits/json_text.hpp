#pragma once

#include "fray/simulate/edits/change.hpp"

namespace fray::simulate {

// Puts `value` at a place in well-formed JSON, which may have comments and trailing commas, and keeps every other byte.
// What is missing on the way is made. Throws std::invalid_argument if the way leads into a number or past a list's end.
void set_in_json(std::string& text, Steps steps, const std::string& value);

}  // namespace fray::simulate
