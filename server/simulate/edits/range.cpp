#include "fray/simulate/edits/range.hpp"

#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "fray/content/cells.hpp"
#include "fray/support/text.hpp"

namespace fray::simulate {
namespace {

using content::CellNumber;
using content::one_in_millionths;
using nlohmann::json;

// Exact, so that steps of 0.1 arrive at their end.
std::optional<CellNumber> exact_number(std::string_view text) {
  if (text.find_first_not_of("0123456789.+-% ") != std::string_view::npos || std::ranges::count(text, '.') > 1)
    return {};
  try {
    return content::number_in(content::without_blanks(text), content::DecimalMark::point);
  } catch (const content::BadCell& fault) {
    throw std::invalid_argument(fault.what());
  }
}

double as_double(std::int64_t millionths) { return static_cast<double>(millionths) / one_in_millionths; }

void check_count(std::int64_t count, int most) {
  if (count > most) throw std::invalid_argument(fmt::format("that makes {} values; the limit is {}", count, most));
}

std::int64_t last_place_of(std::int64_t from, std::int64_t to) {
  std::int64_t step = one_in_millionths;
  while (from % step != 0 || to % step != 0) step /= 10;
  return step;
}

void read_steps(std::string_view text, int most, Range& range) {
  const std::size_t dots = text.find("..");
  const std::size_t colon = text.find(':', dots);
  const auto number = [&](std::string_view part) {
    if (const auto found = exact_number(part); found && text.find("...") == std::string_view::npos) return *found;
    throw std::invalid_argument(fmt::format(
        "{} is no range; write FROM..TO:STEP, as in 8..20:4, or within a formula as in d{{6..12:2}}", quote(text)));
  };
  const CellNumber from = number(text.substr(0, dots));
  const CellNumber to = number(text.substr(0, colon).substr(dots + 2));
  const std::int64_t step = colon == std::string_view::npos ? last_place_of(from.millionths, to.millionths)
                                                            : number(text.substr(colon + 1)).millionths;
  if (from.millionths > to.millionths)
    throw std::invalid_argument(fmt::format("a range rises; write {}..{}", to.digits(), from.digits()));
  if (step <= 0) throw std::invalid_argument("a range's step must be above 0");
  check_count(((to.millionths - from.millionths) / step) + 1, most);
  if (from.is_percentage || to.is_percentage) range.after.insert(0, "%");
  const bool is_text = !range.before.empty() || !range.after.empty();
  for (std::int64_t value = from.millionths; value <= to.millionths; value += step) {
    const std::string digits = CellNumber{value}.digits();
    range.values.push_back(is_text ? json(range.before + digits + range.after).dump() : digits);
    range.numbers.push_back(as_double(value));
  }
}

// A comma within brackets or quotes belongs to its value, as in `max(1, atk)`.
std::vector<std::string_view> split_list(std::string_view text) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  int depth = 0;
  bool is_quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') is_quoted = !is_quoted;
    if (is_quoted) {
      if (text[at] == '\\') ++at;
      continue;
    }
    if (std::string_view("([{").find(text[at]) != std::string_view::npos) ++depth;
    if (std::string_view(")]}").find(text[at]) != std::string_view::npos) --depth;
    if (text[at] != ',' || depth > 0) continue;
    parts.push_back(content::without_blanks(text.substr(start, at - start)));
    start = at + 1;
  }
  parts.push_back(content::without_blanks(text.substr(start)));
  return parts;
}

void read_list(std::string_view text, int most, Range& range) {
  const std::vector<std::string_view> parts = split_list(text);
  check_count(std::ssize(parts), most);
  for (const std::string_view part : parts) {
    if (part.empty()) throw std::invalid_argument("the list has a comma with no value beside it");
    const std::string value = read_value(part);
    if (std::ranges::count(range.values, value) > 0)
      throw std::invalid_argument(fmt::format("the list has {} twice", quote(part)));
    range.values.push_back(value);
    if (const auto number = range.number_in(value)) range.numbers.push_back(*number);
  }
  if (range.numbers.size() < range.values.size()) range.numbers.clear();
}

std::string without_spaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

}  // namespace

std::optional<double> Range::number_in(const std::string& value) const {
  const std::string text = without_spaces(value.starts_with('"') ? json::parse(value).get<std::string>() : value);
  std::string start = without_spaces(before);
  const std::string end = without_spaces(after);
  // `d6` is `d6 + 0`, and `d6 - 1` is `d6 + -1`.
  if (start.ends_with('+')) {
    start.pop_back();
    if (text == start + end) return 0;
    if (text.size() <= start.size() || (text[start.size()] != '+' && text[start.size()] != '-')) return {};
  }
  if (text.size() <= start.size() + end.size() || !text.starts_with(start) || !text.ends_with(end)) return {};
  const auto number = exact_number(text.substr(start.size(), text.size() - start.size() - end.size()));
  return number && !number->is_percentage ? std::optional(as_double(number->millionths)) : std::nullopt;
}

Range read_range(std::string_view typed, int most_values) {
  const auto [pointer, text] = read_assignment(typed, "8..20:4");
  Range range{.pointer = pointer};
  const std::size_t dots = text.find("..");
  const bool is_list = dots == std::string_view::npos || text.find('"') != std::string_view::npos;
  const std::size_t open = text.rfind('{', dots);
  const std::size_t close = text.find('}', dots);
  if (is_list) {
    read_list(text, most_values, range);
  } else if (open != std::string_view::npos && close != std::string_view::npos) {
    range.before = text.substr(0, open);
    range.after = text.substr(close + 1);
    if (range.after.find("..") != std::string::npos) throw std::invalid_argument("a value may hold only one range");
    read_steps(text.substr(open + 1, close - open - 1), most_values, range);
  } else {
    read_steps(text, most_values, range);
  }
  return range;
}

}  // namespace fray::simulate
