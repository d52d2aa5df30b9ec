#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace fray::host {

// Unpredictable, in capitals and digits that are hard to mistake for each other. Each letter holds 5 bits.
std::string random_code(std::size_t letters);

// A code as people type it, in either case and with stray spaces.
std::string tidy_code(std::string_view typed);

}  // namespace fray::host
