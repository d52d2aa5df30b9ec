#include "fray/simulate/edits/change.hpp"

#include <charconv>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "fray/content/cells.hpp"
#include "fray/content/limits.hpp"
#include "fray/support/json_reading.hpp"
#include "fray/support/text.hpp"

namespace fray::simulate {

using nlohmann::json;

std::string Change::text() const { return pointer + "=" + as_typed(value); }

Change read_change(std::string_view typed) {
  auto [pointer, value] = read_assignment(typed, "12");
  return {std::move(pointer), read_value(value)};
}

Assignment read_assignment(std::string_view typed, std::string_view example) {
  if (!is_utf8(typed)) throw std::invalid_argument("this is not UTF-8");
  const std::size_t equals = std::min(typed.find('='), typed.size());
  std::string pointer(content::without_blanks(typed.substr(0, equals)));
  const std::string_view right_side = content::without_blanks(typed.substr(std::min(equals + 1, typed.size())));
  if (pointer.empty() || right_side.empty())
    throw std::invalid_argument(fmt::format(R"(expected a pointer, "=" and more, as in /actors/rat/hp={})", example));
  if (!pointer.starts_with('/')) {
    if (pointer.find('/') == std::string::npos) std::ranges::replace(pointer, '.', '/');
    throw std::invalid_argument(fmt::format(R"(a pointer starts with "/"; did you mean {}?)", quote("/" + pointer)));
  }
  steps_of(pointer);
  return {std::move(pointer), right_side};
}

std::string read_value(std::string_view typed) {
  if (nests_deeper_than(typed, content::limits::nesting))
    throw std::invalid_argument(fmt::format("the value is nested more than {} levels deep", content::limits::nesting));
  try {
    return json::parse(without_trailing_commas(typed)).dump();
  } catch (const json::exception& fault) {
    if (typed.size() > 1 && (typed.starts_with('[') || typed.starts_with('{')))
      throw std::invalid_argument("the value starts like JSON, but is none: " + json_complaint(fault, typed));
    return json(typed).dump();
  }
}

std::string as_typed(const std::string& value) {
  if (!value.starts_with('"')) return value;
  const std::string text = json::parse(value);
  const bool is_plain = !text.empty() && text == content::without_blanks(text) && !has_control_characters(text) &&
                        text.find_first_of("[{") == std::string::npos && !json::accept(text);
  return is_plain ? text : value;
}

std::vector<std::string> steps_of(const std::string& pointer) {
  if (std::ranges::count(pointer, '/') > content::limits::nesting)
    throw std::invalid_argument(fmt::format("a pointer has at most {} parts", content::limits::nesting));
  std::vector<std::string> steps;
  try {
    for (json::json_pointer rest(pointer); !rest.empty(); rest.pop_back()) steps.insert(steps.begin(), rest.back());
  } catch (const json::exception&) {
    throw std::invalid_argument(R"(within a name, write "~" as "~0", and "/" as "~1")");
  }
  if (std::ranges::count(steps, "") > 0) throw std::invalid_argument(R"(the pointer has a "/" with no name after it)");
  return steps;
}

std::size_t place_in_list(const std::string& step, std::size_t size) {
  if (step == "-") return size;
  std::size_t place = 0;
  const auto [end, fault] = std::from_chars(step.data(), step.data() + step.size(), place);
  if (fault == std::errc() && end == step.data() + step.size() && place <= size) return place;
  throw std::invalid_argument(
      fmt::format(R"({} is no place in a list of {}; places count from 0, and "-" adds one)", quote(step), size));
}

}  // namespace fray::simulate
