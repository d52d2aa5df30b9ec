#include "fray/protocol/phrases/interpreter.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "fray/protocol/events.hpp"
#include "fray/protocol/phrases/coverage.hpp"

namespace fray::protocol::phrases {
namespace {

using nlohmann::json;

template <class Kind>
struct WireName {
  static constexpr std::string_view value = Kind::event;
};
static_assert(every_event_has_a_phrase<WireName>(std::type_identity<Event>()));

const json& table() {
  static const json parsed = json::parse(table_text);
  return parsed;
}

struct Piece {
  std::string_view text;
  // The mark that ended it, or 0 at the end.
  char mark;
};

// Takes all up to the first of `marks` off `rest`, and that mark too.
Piece take(std::string_view& rest, std::string_view marks) {
  const std::size_t end = std::min(rest.find_first_of(marks), rest.size());
  const Piece piece{rest.substr(0, end), end < rest.size() ? rest[end] : '\0'};
  rest.remove_prefix(std::min(end + 1, rest.size()));
  return piece;
}

// `'text'`, or `field.member:function:function`.
json value_of(std::string_view term, const Context& context) {
  if (term.starts_with('\'')) return term.substr(1, term.size() - 2);
  std::string_view path = take(term, ":").text;
  json value = path.empty() ? json() : context.field(take(path, ".").text);
  while (!path.empty()) {
    const auto member = value.find(take(path, ".").text);
    value = member == value.end() ? json() : json(*member);
  }
  while (!term.empty()) value = context.call(take(term, ":").text, value).value_or(json());
  return value;
}

bool is_set(const json& value) {
  if (value.is_string()) return !value.get_ref<const std::string&>().empty();
  return !value.is_null() && value != json(false) && value != json(0);
}

// `term`, or `term=term,term`.
bool passes(std::string_view test, const Context& context) {
  const json value = value_of(take(test, "=").text, context);
  if (test.empty()) return is_set(value);
  while (!test.empty()) {
    if (text_of(value) == text_of(value_of(take(test, ",").text, context))) return true;
  }
  return false;
}

bool holds(std::string_view condition, const Context& context) {
  while (!condition.empty()) {
    const std::string_view test = take(condition, " ").text;
    const bool is_negated = test.starts_with('!');
    if (!test.empty() && passes(test.substr(is_negated ? 1 : 0), context) == is_negated) return false;
  }
  return true;
}

// Empty if the case lacks it, or it is null.
std::string_view text_in(const json& one_case, std::string_view key) {
  const auto found = one_case.find(key);
  return found != one_case.end() && found->is_string() ? found->get_ref<const std::string&>() : std::string_view();
}

Tone tone_named(std::string_view name) {
  if (name == "good") return Tone::good;
  if (name == "bad") return Tone::bad;
  return name == "notice" ? Tone::notice : Tone::plain;
}

Sentence sentence_of(const json& phrase, const Context& context) {
  if (phrase.is_string()) return {fill(phrase.get_ref<const std::string&>(), context)};
  for (const json& one_case : phrase) {
    if (!holds(text_in(one_case, "if"), context)) continue;
    return {fill(text_in(one_case, "say"), context), tone_named(fill(text_in(one_case, "tone"), context))};
  }
  return {};
}

std::string placeholder(std::string_view inside, const Context& context) {
  if (inside.starts_with('@')) return sentence_of(table().at("parts").at(inside.substr(1)), context).text;
  return text_of(value_of(inside, context));
}

// Takes a template off `rest`, up to the `|` or `}` that ends a branch, and returns that mark. A branch that is not
// chosen is only skipped.
char fill_branch(std::string_view& rest, bool is_chosen, const Context& context, std::string& out) {
  for (;;) {
    const Piece literal = take(rest, "{|}");
    if (is_chosen) out += literal.text;
    if (literal.mark != '{') return literal.mark;
    const Piece head = take(rest, "?}");
    if (head.mark != '?') {
      if (is_chosen) out += placeholder(head.text, context);
      continue;
    }
    const bool is_first = is_chosen && holds(head.text, context);
    if (fill_branch(rest, is_first, context, out) == '|') fill_branch(rest, is_chosen && !is_first, context, out);
  }
}

}  // namespace

std::optional<Sentence> sentence_for(std::string_view event, const Context& context) {
  const json& events = table().at("events");
  const auto phrase = events.find(event);
  if (phrase == events.end()) return std::nullopt;
  Sentence sentence = sentence_of(*phrase, context);
  if (sentence.text.empty()) return std::nullopt;
  return sentence;
}

std::string fill(std::string_view text, const Context& context) {
  std::string filled;
  fill_branch(text, /*is_chosen=*/true, context, filled);
  return filled;
}

}  // namespace fray::protocol::phrases
