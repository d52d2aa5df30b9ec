#pragma once

#include <cmath>

#include <CLI/CLI.hpp>

namespace fray::cli {

inline CLI::Option* add_number(CLI::App& command, const char* name, double& value, double least, double most,
                               const std::string& purpose) {
  return command.add_option(name, value, purpose)
      ->check(CLI::Range(least, most).description(""))
      // No comparison puts "nan" out of range.
      ->check([](const std::string& text) { return std::isnan(std::stod(text)) ? "expected a number" : ""; });
}

}  // namespace fray::cli
