#include "fray/protocol/phrases/english.hpp"

#include <algorithm>

namespace fray::protocol::phrases {
namespace {

bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }

}  // namespace

std::string capitalised(std::string_view text) {
  std::string result(text);
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') result[0] = static_cast<char>(text[0] - 'a' + 'A');
  return result;
}

std::string uncapitalised(std::string_view text) {
  std::string result(text);
  if (!text.empty() && is_capital(text[0])) result[0] = static_cast<char>(text[0] - 'A' + 'a');
  return result;
}

std::string title_or(const std::optional<std::string>& title, std::string_view name) {
  std::string text = title.value_or(std::string(name));
  if (text == name) std::ranges::replace(text, '_', ' ');
  return text;
}

std::string with_article(std::string_view title, std::string_view name) {
  std::string common = uncapitalised(title);
  if (common.starts_with("the ")) return common;
  const bool is_common =
      std::ranges::none_of(common, is_capital) && common.find(title_or({}, name)) != std::string::npos;
  return "the " + (is_common ? common : std::string(title));
}

std::string as_adjective(std::string_view title) {
  const bool is_one_word = title.find(' ') == std::string_view::npos;
  const bool describes = (title.ends_with("ed") && !title.ends_with("eed")) || title.ends_with("ing");
  return is_one_word && describes ? uncapitalised(title) : "";
}

std::string third_person(std::string_view verb) {
  if (verb.ends_with('y') && verb.find_last_of("aeiou") != verb.size() - 2) {
    return std::string(verb.substr(0, verb.size() - 1)) + "ies";
  }
  const bool takes_es = verb.ends_with('s') || verb.ends_with("sh") || verb.ends_with("ch") || verb.ends_with('x');
  return std::string(verb) + (takes_es ? "es" : "s");
}

}  // namespace fray::protocol::phrases
