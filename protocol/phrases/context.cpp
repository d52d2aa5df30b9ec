#include "fray/protocol/phrases/context.hpp"

#include <nlohmann/json.hpp>

#include "fray/protocol/phrases/english.hpp"

namespace fray::protocol::phrases {
namespace {

using nlohmann::json;

std::string member_text(const json& object, const char* name) {
  const auto found = object.find(name);
  return found == object.end() ? "" : text_of(*found);
}

// Leaves out the entries whose words are empty.
std::string listed(const json& entries, std::string (*words_for)(const json&)) {
  std::string text;
  for (const json& entry : entries) {
    const std::string words = words_for(entry);
    if (!words.empty()) text += (text.empty() ? "" : ", ") + words;
  }
  return text;
}

// Armour and shields change nearly every blow, and would only lengthen the log.
std::string cause_of(const json& modifier) {
  const std::string does = member_text(modifier, "does");
  if (does == "add" || does == "absorb") return "";
  const std::string title = member_text(modifier, "title");
  const std::string name = member_text(modifier, "name");
  return capitalised(title_or(title.empty() ? name : title, name));
}

std::string step_of(const json& modifier) {
  return member_text(modifier, "name") + ' ' + member_text(modifier, "does") + ' ' + member_text(modifier, "amount");
}

std::string setting_of(const json& variable) {
  return member_text(variable, "name") + " = " + member_text(variable, "value");
}

}  // namespace

std::optional<json> Context::call(std::string_view function, const json& value) const {
  const std::string text = text_of(value);
  if (function == "title" || function == "the") {
    const json given = field("title");
    const std::string title = title_or(given.is_null() ? text : text_of(given), text);
    return function == "the" ? with_article(title, text) : title;
  }
  if (function == "capital") return capitalised(text);
  if (function == "adjective") return as_adjective(text);
  if (function == "participle") return text.ends_with("ed") ? as_adjective(text) : "";
  if (function == "causes") return listed(value, cause_of);
  if (function == "steps") return listed(value, step_of);
  if (function == "settings") return listed(value, setting_of);
  if (function == "is_text") return value.is_string();
  if (function == "negative") return text.starts_with('-');
  if (function == "absolute") return text.substr(text.starts_with('-') ? 1 : 0);
  return std::nullopt;
}

std::string text_of(const json& value) {
  if (value.is_string()) return value.get<std::string>();
  return value.is_null() ? "" : value.dump(-1, ' ', /*ensure_ascii=*/false, json::error_handler_t::replace);
}

}  // namespace fray::protocol::phrases
