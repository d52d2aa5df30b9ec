#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// Everything here throws std::invalid_argument for what it cannot read.
namespace fray::simulate {

// A new value for one place in a pack.
struct Change {
  std::string pointer;
  // JSON.
  std::string value;

  // As `--set` takes it.
  std::string text() const;
};

// `/actors/rat/hp=12`
Change read_change(std::string_view typed);

struct Assignment {
  std::string pointer;
  std::string_view right_side;
};

// `example` is a right side, for the error.
Assignment read_assignment(std::string_view typed, std::string_view example);

// What is no JSON is text, so that `d6 + 2` needs no second pair of quotes.
std::string read_value(std::string_view typed);
// The shortest text from which `read_value` gives this JSON.
std::string as_typed(const std::string& value);

using Steps = std::span<const std::string>;

std::vector<std::string> steps_of(const std::string& pointer);
// The place that a pointer's step means in a list. `-` and `size` both mean a new last entry.
std::size_t place_in_list(const std::string& step, std::size_t size);

}  // namespace fray::simulate
