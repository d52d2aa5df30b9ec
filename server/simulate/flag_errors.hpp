#pragma once

#include <stdexcept>

#include <fmt/core.h>

#include "fray/support/text.hpp"

namespace fray::simulate {

// Gives what `read` does, and puts the flag and its value before any complaint.
auto reading_flag(std::string_view flag, std::string_view typed, const auto& read) {
  try {
    return read();
  } catch (const std::invalid_argument& fault) {
    throw std::invalid_argument(fmt::format("{} {}: {}", flag, quote(typed), fault.what()));
  }
}

}  // namespace fray::simulate
