#include "fray/protocol/phrases/context.hpp"

#include <nlohmann/json.hpp>

#include "fray/protocol/phrases/english.hpp"

namespace fray::protocol::phrases {

using nlohmann::json;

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
