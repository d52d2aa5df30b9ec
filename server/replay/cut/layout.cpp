#include "fray/replay/cut/layout.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "fray/support/text.hpp"

namespace fray::replay {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t line_width = 120;

std::string plain(const Json& value) {
  // A test may go to a terminal, and JSON leaves some control characters as they are.
  const bool escapes_all = value.is_string() && has_control_characters(value.get_ref<const std::string&>());
  return value.dump(-1, ' ', escapes_all, Json::error_handler_t::replace);
}

std::string key_of(const Json& holder, const std::string& key) { return holder.is_object() ? plain(key) + ": " : ""; }

std::string in_one_line(const Json& value) {
  if (!value.is_structured()) return plain(value);
  std::string text;
  for (const auto& [key, part] : value.items())
    text += (text.empty() ? "" : ", ") + key_of(value, key) + in_one_line(part);
  return value.is_object() ? '{' + text + '}' : '[' + text + ']';
}

bool is_a_record(const Json& value) {
  return value.is_object() || (value.is_array() && std::ranges::any_of(value, &Json::is_object));
}

enum class Form : std::uint8_t { compact, outline, rows };

// A test, its position, its steps and its entities always have a line for each part.
Form form_of(const std::string& key, std::size_t depth, Form around) {
  if (around == Form::rows || (depth == 1 && key == "floors")) return Form::rows;
  const bool has_entities = depth == 1 && (key == "actors" || key == "objects" || key == "pickups");
  return depth == 0 || has_entities ? Form::outline : Form::compact;
}

// `depth` counts the objects and lists around it, and `column` is where it begins.
void lay_out(std::string& text, const Json& value, std::size_t depth, std::size_t column, Form form) {
  const std::string line = in_one_line(value);
  if (!value.is_structured() || value.empty() || (form == Form::compact && column + line.size() < line_width)) {
    text += line;
    return;
  }
  const std::string indent(2 * (depth + 1), ' ');
  text += value.is_object() ? '{' : '[';
  // Small parts share a line.
  std::size_t used = line_width;
  for (bool is_first = true; const auto& [key, part] : value.items()) {
    const std::string opening = key_of(value, key);
    const std::size_t width = opening.size() + in_one_line(part).size();
    const bool is_small =
        form == Form::compact && (value.is_object() || !is_a_record(part)) && indent.size() + width < line_width;
    const bool joins = is_small && used + 2 + width < line_width;
    if (!std::exchange(is_first, false)) text += ',';
    text.append(joins ? " " : '\n' + indent).append(opening);
    lay_out(text, part, depth + 1, indent.size() + opening.size(), form_of(key, depth, form));
    used = (joins ? used + 2 : indent.size()) + width;
    if (!is_small) used = line_width;
  }
  text += '\n' + indent.substr(2) + (value.is_object() ? '}' : ']');
}

}  // namespace

std::string laid_out(const Json& value) {
  std::string text;
  lay_out(text, value, 0, 0, Form::outline);
  return text + '\n';
}

}  // namespace fray::replay
