#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

// What the text of a spreadsheet's cell means.
namespace fray::content {

inline constexpr std::int64_t one_in_millionths = 1'000'000;

// These decide whether a stored pack loads, so they ask no Unicode library, whose tables change with its releases.
std::string_view without_blanks(std::string_view text);
// With one space for each line break or tab, and the blanks around it.
std::string on_one_line(std::string_view text);
// The same for names that differ only in case, or in blanks for underscores: `Move Cost` gives `move_cost`.
std::string loose_name(std::string_view name);

// TRUE or FALSE, in any case.
std::optional<bool> flag_in(std::string_view cell);
// Such as `#DIV/0!`.
bool is_failed_formula(std::string_view cell);

enum class DecimalMark : std::uint8_t { unknown, point, comma };

bool looks_like_a_number(std::string_view cell);
// The mark without which the cell would be no number: `comma` for `0,5` and `1.000.000`, but `unknown` for `1,000`.
DecimalMark mark_shown_by(std::string_view cell);

struct CellNumber {
  // Before a percent sign is applied.
  std::int64_t millionths = 0;
  bool is_percentage = false;

  // `-12.5`, with no percent sign.
  std::string digits() const;
};

struct BadCell : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Rounded to six decimals. `mark` settles what could be read both ways. Throws BadCell if it does not, or if the number
// is too large or its sign unclear.
std::optional<CellNumber> number_in(std::string_view cell, DecimalMark mark);

}  // namespace fray::content
