#pragma once

#include <cstdint>
#include <istream>
#include <memory>
#include <string>

#include "fray/content/pack.hpp"

namespace fray::replay {

struct Report {
  enum class Result : std::uint8_t { passed, diverged, damaged, unreadable };

  Result result = Result::passed;
  // How many steps agreed.
  std::int64_t steps = 0;
  // Where and how, unless it passed. Lines after the first are indented.
  std::string reason;
};

// Applies a recording's inputs again, under `pack` if there is one, and compares every step.
Report verify(std::istream& recording, const std::shared_ptr<const content::Pack>& pack = nullptr);

}  // namespace fray::replay
