#pragma once

#include <optional>

#include "fray/simulate/edits/change.hpp"

namespace fray::simulate {

// The values that one place in a pack is to take.
struct Range {
  std::string pointer;
  // JSON.
  std::vector<std::string> values;
  // One for each value, or none unless each is a number or is made from one.
  std::vector<double> numbers;
  // The text around the number, as in `d` and ` + power`, or a percent sign.
  std::string before;
  std::string after;

  // The number from which this JSON is made, if it has the form of the range's own values.
  std::optional<double> number_in(const std::string& value) const;
};

// `POINTER=8..20:4`, `POINTER=10%..30%:5`, `POINTER=d{6..12:2} + power` or `POINTER=chase,guard`. Throws
// std::invalid_argument.
Range read_range(std::string_view typed, int most_values);

}  // namespace fray::simulate
