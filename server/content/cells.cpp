#include "fray/content/cells.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "fray/content/limits.hpp"
#include "fray/engine/model/types.hpp"
#include "fray/support/text.hpp"
#include "fray/unicode/unicode.hpp"

namespace fray::content {
namespace {

constexpr auto cell_blanks =
    engine::name_list(" ", "\t", "\n", "\u00A0", "\u2007", "\u2009", "\u200B", "\u202F", "\u3000", "\uFEFF");

bool take_start(std::string_view& text, std::string_view start) {
  if (!text.starts_with(start)) return false;
  text.remove_prefix(start.size());
  return true;
}

bool take_blank(std::string_view& text) {
  return std::ranges::any_of(cell_blanks, [&](std::string_view blank) { return take_start(text, blank); });
}

bool take_last_blank(std::string_view& text) {
  const auto* blank = std::ranges::find_if(cell_blanks, [&](std::string_view one) { return text.ends_with(one); });
  if (blank == cell_blanks.end()) return false;
  text.remove_suffix(blank->size());
  return true;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

// A number as it is written: its digits, times ten to the power of `exponent`.
struct Numeral {
  bool is_negative = false;
  std::string digits;
  std::ptrdiff_t exponent = 0;
  bool is_percentage = false;

  friend bool operator==(const Numeral&, const Numeral&) = default;
};

// `1,234,567`, `1 234 567` or `1'234'567`.
std::string take_whole_part(std::string_view& text, std::string_view group_mark) {
  std::string digits(take_digits(text));
  if (digits.empty() || digits.size() > 3 || digits.front() == '0') return digits;
  while (true) {
    std::string_view rest = text;
    if (!take_start(rest, group_mark) && !take_start(rest, "'") && !take_start(rest, "\u2019") && !take_blank(rest))
      return digits;
    const std::string_view group = take_digits(rest);
    if (group.size() != 3) return digits;
    digits += group;
    text = rest;
  }
}

// `E+06`. Spreadsheets always write the sign, and without it `2e4` may well be a name.
int take_exponent(std::string_view& text) {
  std::string_view rest = text;
  if (!take_start(rest, "E") && !take_start(rest, "e")) return 0;
  const bool is_negative = take_start(rest, "-");
  if (!is_negative && !take_start(rest, "+")) return 0;
  const std::string_view digits = take_digits(rest);
  if (digits.empty() || digits.size() > 3) return 0;
  text = rest;
  return std::stoi(std::string(digits)) * (is_negative ? -1 : 1);
}

// An input method for Chinese or Japanese types full-width forms, U+FF01 to U+FF3F, which mirror those of ASCII.
std::string with_narrow_digits(std::string_view text) {
  std::string narrow;
  for (; !text.empty(); text.remove_prefix(1)) {
    const bool is_wide = text.size() > 2 && take_start(text, "\xEF\xBC");
    narrow += is_wide ? static_cast<char>((text.front() & 0x3F) + ' ') : text.front();
  }
  return narrow;
}

std::optional<Numeral> numeral_in(std::string_view cell, DecimalMark mark) {
  const std::string narrow = with_narrow_digits(cell);
  std::string_view text = narrow;
  Numeral numeral;
  numeral.is_negative = take_start(text, "-") || take_start(text, "\u2212");
  if (!numeral.is_negative) take_start(text, "+");
  numeral.digits = take_whole_part(text, mark == DecimalMark::comma ? "." : ",");
  if (take_start(text, mark == DecimalMark::comma ? "," : ".")) {
    const std::string_view decimals = take_digits(text);
    if (decimals.empty()) return {};
    numeral.digits += decimals;
    numeral.exponent = -std::ssize(decimals);
  }
  if (numeral.digits.empty()) return {};
  numeral.exponent += take_exponent(text);
  text = without_blanks(text);
  numeral.is_percentage = take_start(text, "%");
  return text.empty() ? std::optional(numeral) : std::nullopt;
}

CellNumber value_of(const Numeral& numeral, std::string_view cell) {
  constexpr std::int64_t most = limits::cell_number * one_in_millionths;
  const auto digit = [&](std::ptrdiff_t place) {
    return place >= 0 && place < std::ssize(numeral.digits) ? numeral.digits[place] - '0' : 0;
  };
  const std::ptrdiff_t places = std::ssize(numeral.digits) + numeral.exponent + 6;
  std::int64_t millionths = 0;
  for (std::ptrdiff_t place = 0; place < places; ++place) {
    millionths = (millionths * 10) + digit(place);
    if (millionths > most)
      throw BadCell(fmt::format("{} is too large; numbers go up to {}", quote(cell), limits::cell_number));
  }
  if (digit(places) >= 5) ++millionths;
  return {numeral.is_negative ? -millionths : millionths, numeral.is_percentage};
}

// Accountants write a negative number as `(2)` or `2-`, and to a formula the first is just 2.
void check_sign(std::string_view cell) {
  const bool has_brackets = cell.starts_with('(') && cell.ends_with(')');
  if (!has_brackets && !cell.ends_with('-')) return;
  const std::string_view inner = cell.substr(0, cell.size() - 1).substr(has_brackets ? 1 : 0);
  if (!looks_like_a_number(inner)) return;
  throw BadCell(
      fmt::format("{} may or may not be negative; write -{} or {}", quote(cell), printable(inner), printable(inner)));
}

[[noreturn]] void fail_as_ambiguous(std::string_view cell, const Numeral& with_point, const Numeral& with_comma) {
  const bool point_is_decimal = with_point.exponent < with_comma.exponent;
  const Numeral& whole = point_is_decimal ? with_comma : with_point;
  const std::string_view unit = whole.is_percentage ? "%" : "";
  std::string longer = with_narrow_digits(cell);
  longer.insert(longer.find_first_of(".,") + 4, "0");
  throw BadCell(fmt::format(
      "in {} the {} could mark thousands or decimals, and the file's other numbers do not settle which; write {}{} or "
      "{}",
      quote(cell), point_is_decimal ? "point" : "comma", value_of(whole, cell).digits(), unit, printable(longer)));
}

}  // namespace

std::string_view without_blanks(std::string_view text) {
  while (take_blank(text) || take_last_blank(text)) {
  }
  return text;
}

std::string on_one_line(std::string_view text) {
  std::string line;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\n\t"), text.size());
    const std::string_view part = without_blanks(text.substr(0, end));
    if (!part.empty() && !line.empty()) line += ' ';
    line += part;
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return line;
}

std::string loose_name(std::string_view name) {
  std::string loose;
  for (name = without_blanks(name); !name.empty();) {
    if (take_blank(name) || take_start(name, "_")) {
      if (!loose.ends_with('_')) loose += '_';
    } else {
      loose += name.front();
      name.remove_prefix(1);
    }
  }
  return unicode::folded_case(loose);
}

std::optional<bool> flag_in(std::string_view cell) {
  if (cell.size() != 4 && cell.size() != 5) return {};
  const std::string word = loose_name(cell);
  return word == "true" || word == "false" ? std::optional(word == "true") : std::nullopt;
}

bool is_failed_formula(std::string_view cell) {
  constexpr auto errors =
      engine::name_list("#DIV/0!", "#ERROR!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!");
  return std::ranges::find(errors, cell) != errors.end();
}

bool looks_like_a_number(std::string_view cell) {
  return numeral_in(cell, DecimalMark::point) || numeral_in(cell, DecimalMark::comma);
}

DecimalMark mark_shown_by(std::string_view cell) {
  const bool with_point = numeral_in(cell, DecimalMark::point).has_value();
  if (with_point == numeral_in(cell, DecimalMark::comma).has_value()) return DecimalMark::unknown;
  return with_point ? DecimalMark::point : DecimalMark::comma;
}

std::string CellNumber::digits() const {
  const std::int64_t size = std::abs(millionths);
  std::string text =
      fmt::format("{}{}.{:06}", millionths < 0 ? "-" : "", size / one_in_millionths, size % one_in_millionths);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

std::optional<CellNumber> number_in(std::string_view cell, DecimalMark mark) {
  check_sign(cell);
  const std::optional<Numeral> with_point = numeral_in(cell, DecimalMark::point);
  const std::optional<Numeral> with_comma = numeral_in(cell, DecimalMark::comma);
  if (!with_point && !with_comma) return {};
  if (!with_point || !with_comma) return value_of(with_point ? *with_point : *with_comma, cell);
  if (mark == DecimalMark::unknown && with_point != with_comma) fail_as_ambiguous(cell, *with_point, *with_comma);
  return value_of(mark == DecimalMark::comma ? *with_comma : *with_point, cell);
}

}  // namespace fray::content
