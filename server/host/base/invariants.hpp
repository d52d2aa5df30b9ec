#pragma once

#include <string_view>

namespace fray::host {

// Logs a bug of the server's at the level `critical`, which fails any test, and throws std::logic_error.
[[noreturn, gnu::cold]] void report_broken(std::string_view invariant);

// Checked in release builds too. It throws, so that a bug ends only the task in which it shows.
inline void require(bool holds, const char* invariant) {
  if (!holds) report_broken(invariant);
}

}  // namespace fray::host
