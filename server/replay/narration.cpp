#include "fray/replay/narration.hpp"

#include "fray/protocol/phrases/coverage.hpp"
#include "fray/protocol/phrases/interpreter.hpp"
#include "fray/replay/json_access.hpp"

namespace fray::replay {
namespace {

namespace phrases = protocol::phrases;
using nlohmann::json;

template <class Kind>
struct EngineName {
  static constexpr std::string_view value = Kind::name;
};
static_assert(phrases::every_event_has_a_phrase<EngineName>(std::type_identity<engine::Event>()));

// A pack's author wants every detail, and things called as the pack and the wire call them: `orc #5`, `seat 0`.
class AuthorContext final : public phrases::Context {
 public:
  AuthorContext(const json& event, const Names& names) : event_(event), names_(names) {}

  json field(std::string_view name) const override { return member(event_, name); }

  std::optional<json> call(std::string_view function, const json& value) const override {
    if (function == "detailed" || function == "taken") return true;
    if (function == "subject" || function == "object") return noun_for(value);
    if (function == "possessive") return noun_for(value) + "'s";
    if (function == "player") return "seat " + phrases::text_of(value);
    if (function == "title" || function == "the" || function == "number" || function == "capital")
      return std::optional<json>(std::in_place, value);
    return Context::call(function, value);
  }

 private:
  std::string noun_for(const json& entity) const {
    if (entity.is_null()) return "something";
    return names_.of(entity.is_object() ? member(entity, "id") : entity);
  }

  const json& event_;
  const Names& names_;
};

// Without a capital and a full stop, since it may stand within a longer line. Empty for a silent event.
std::optional<std::string> clause_for(const json& event, const Names& names) {
  auto sentence = phrases::sentence_for(phrases::text_of(member(event, "event")), AuthorContext(event, names));
  if (!sentence) return std::nullopt;
  if (sentence->text.ends_with('.')) sentence->text.pop_back();
  return printable(phrases::uncapitalised(sentence->text));
}

template <class... Kinds>
std::vector<std::string_view> names_in(std::type_identity<std::variant<Kinds...>> /*all*/) {
  return {Kinds::name...};
}

}  // namespace

std::string narrate_factor(const json& factor, const Names& names) {
  return printable(phrases::fill("{@factor}", AuthorContext(factor, names)));
}

std::string narrate_event(const json& event, const Names& names) {
  return clause_for(event, names).value_or(shown(event));
}

std::vector<std::string> narrate_events(const json& events, const Names& names) {
  std::vector<std::string> lines;
  for (const json& event : events) {
    if (auto line = clause_for(event, names)) lines.push_back(std::move(*line));
  }
  return lines;
}

std::vector<std::string_view> event_names() { return names_in(std::type_identity<engine::Event>()); }

}  // namespace fray::replay
