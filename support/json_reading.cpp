#include "fray/support/json_reading.hpp"

#include <cmath>
#include <limits>

#include <nlohmann/json.hpp>

#include "fray/support/text.hpp"

namespace fray {

std::optional<std::int64_t> whole_number(const nlohmann::json& value) {
  if (value.is_number_unsigned() && value.get<std::uint64_t>() > std::numeric_limits<std::int64_t>::max()) return {};
  if (value.is_number_integer()) return value.get<std::int64_t>();
  if (!value.is_number_float()) return {};
  constexpr double largest_exact = 0x1p53;
  const double number = value.get<double>();
  if (std::abs(number) > largest_exact || std::trunc(number) != number) return {};
  return static_cast<std::int64_t>(number);
}

std::string describe(const nlohmann::json& value) {
  if (value.is_string()) return quote(value.get_ref<const std::string&>());
  if (value.is_array()) return "a list";
  if (value.is_object()) return "an object";
  return value.dump();
}

std::string json_complaint(const std::exception& error) {
  constexpr std::size_t longest_bytes = 240;
  std::string_view text = error.what();
  if (text.starts_with("[json.exception")) text.remove_prefix(text.find("] ") + 2);
  if (constexpr std::string_view lead = "parse error at "; text.starts_with(lead)) text.remove_prefix(lead.size());
  return printable(text.substr(0, longest_bytes));
}

bool nests_deeper_than(std::string_view json, int limit) {
  int depth = 0;
  bool in_text = false;
  for (std::size_t i = 0; i < json.size() && depth <= limit; ++i) {
    const char c = json[i];
    if (c == '"') {
      in_text = !in_text;
    } else if (in_text) {
      if (c == '\\') ++i;
    } else if (c == '[' || c == '{') {
      ++depth;
    } else if (c == ']' || c == '}') {
      --depth;
    }
  }
  return depth > limit;
}

}  // namespace fray
