#include "fray/content/formulas/names.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "fray/support/text.hpp"

namespace fray::content {
namespace {

using engine::Property;
using engine::Subject;

constexpr auto properties = std::to_array<std::pair<std::string_view, Property>>({
    {"hp", Property::hp},
    {"full_hp", Property::full_hp},
    {"missing_hp", Property::missing_hp},
    {"level", Property::level},
    {"shield", Property::shield},
    {"choosing", Property::choosing},
    {"alive", Property::alive},
    {"kind", Property::kind},
    {"team", Property::team},
    {"is_enemy", Property::is_enemy},
    {"is_self", Property::is_self},
    {"is_giver", Property::is_giver},
    {"x", Property::x},
    {"y", Property::y},
    {"floor", Property::floor},
    {"terrain", Property::terrain},
    {"stacks", Property::stacks},
    {"amount", Property::amount},
    {"dealt", Property::dealt},
    {"critical", Property::critical},
    {"type", Property::type},
    {"cause", Property::cause},
    {"distance", Property::distance},
    {"tick", Property::tick},
    {"round", Property::round},
    {"wave", Property::wave},
});

void need(bool holds, const char* otherwise) {
  if (!holds) throw std::invalid_argument(otherwise);
}

bool is_an_actor(Subject subject) { return subject <= Subject::giver; }

bool has(Subject subject, Property property) {
  if (property >= Property::stacks)
    return subject == Subject::self || (subject == Subject::match && property >= Property::tick);
  if (subject == Subject::cell) return property >= Property::x;
  return is_an_actor(subject) || (subject != Subject::match && property == Property::kind);
}

engine::Term reading(Subject subject, Property property, const engine::Definition* what = nullptr) {
  return {.operation = engine::Operation::read, .subject = subject, .property = property, .what = what};
}

void append_keys(std::vector<std::string_view>& names, const auto&... catalogs) {
  (std::ranges::copy(Node::keys_of(catalogs), std::back_inserter(names)), ...);
}

Meaning meaning_of_property(Property property, Subject subject, const engine::Pack& pack, const Setting& setting) {
  need(property != Property::dealt || setting.has_hit,
       R"("dealt" is known only in a trigger that answers a hit or a heal)");
  need(property != Property::amount || setting.is_modifier, R"("amount" is known only in a modifier)");
  need(property != Property::stacks || setting.has_status,
       R"x("stacks" alone is known only in a status; name one, as in "stacks(poison)")x");
  need(property != Property::is_giver || setting.has_status, "only a status has a giver");

  Meaning meaning{reading(subject, property)};
  if (property == Property::kind)
    append_keys(meaning.texts, pack.actors, pack.objects, pack.skills, pack.items, pack.statuses);
  if (property == Property::type) append_keys(meaning.texts, pack.damage_types);
  if (property == Property::cause)
    std::ranges::copy(engine::all_names<engine::Cause>, std::back_inserter(meaning.texts));
  if (property == Property::terrain) {
    std::ranges::copy(engine::terrain_names, std::back_inserter(meaning.texts));
    append_keys(meaning.texts, pack.terrain);
  }
  if (!meaning.texts.empty() || property == Property::type || property == Property::team)
    meaning.type = ValueType::text;
  return meaning;
}

}  // namespace

ValueType type_of(const engine::VariableValue& value) { return static_cast<ValueType>(value.index()); }

bool is_built_in_name(std::string_view name) {
  constexpr auto words = engine::name_list("and", "or", "not", "true", "false");
  return std::ranges::count(words, name) > 0 || std::ranges::count(Node::keys_of(properties), name) > 0;
}

Subject subject_named(std::string_view word, const Setting& setting) {
  const std::optional<Subject> subject = engine::from_name<Subject>(word);
  if (!subject) throw std::invalid_argument(unknown_name("holder", word, engine::all_names<Subject>));
  need(subject != Subject::giver || setting.has_status, "only a status has a giver");
  need(subject != Subject::item || setting.has_item,
       R"("item" is known only in an item's own rules; "source" is what is being used)");
  return *subject;
}

Meaning meaning_of(std::string_view word, Subject subject, const engine::Pack& pack, const Setting& setting) {
  if (is_an_actor(subject)) {
    if (const auto* stat = find_named(pack.stats, word)) return {reading(subject, Property::stat, stat)};
    if (const auto* resource = find_named(pack.resources, word))
      return {reading(subject, Property::resource, resource)};
  }
  if (const auto* variable = find_named(pack.variables, word); variable != nullptr && subject != Subject::cell)
    return {reading(subject, Property::variable, variable), type_of(variable->initial)};

  std::vector<std::string_view> known;
  for (const auto& [name, property] : properties) {
    if (!has(subject, property)) continue;
    if (name == word) return meaning_of_property(property, subject, pack, setting);
    known.push_back(name);
  }
  if (subject != Subject::cell) append_keys(known, pack.variables);
  if (is_an_actor(subject)) append_keys(known, pack.stats, pack.resources, pack.formulas);
  if (is_near_miss(word, known)) throw std::invalid_argument(unknown_name("name", word, known));
  if (!is_an_actor(subject))
    throw std::invalid_argument(fmt::format("the {} has nothing called {}", name_of(subject), quote(word)));
  throw std::invalid_argument(fmt::format(
      R"(unknown name {}; declare it in "stats", "resources", "variables" or "formulas", or put a text in single quotes)",
      quote(word)));
}

void require_known_tag(std::string_view tag, const engine::Pack& pack) {
  if (pack.known_tags.contains(tag)) return;
  throw std::invalid_argument(
      unknown_name("tag", tag, std::vector<std::string_view>(pack.known_tags.begin(), pack.known_tags.end())));
}

engine::Term term_of_question(std::string_view function, std::string_view name, std::string_view tag, Subject subject,
                              const engine::Pack& pack) {
  const engine::Zone* zone = find_named(pack.zones, name);
  const bool is_zone = function == "count" && (zone != nullptr || name == engine::bag_name);
  need(tag.empty() || is_zone, R"x(only a zone is counted by tag, as in "count(hand, attack)")x");
  need(subject != Subject::cell, "a cell has only x, y, floor and terrain");
  if (function == "tagged") {
    need(subject != Subject::match, "the match has no tags");
    require_known_tag(name, pack);
    engine::Term term = reading(subject, Property::tagged);
    term.text = name;
    return term;
  }
  if (const auto* list = find_named(pack.variables, name); function == "count" && !is_zone && list != nullptr) {
    need(type_of(list->initial) == ValueType::list, "that variable is no list");
    return reading(subject, Property::variable, list);
  }

  need(is_an_actor(subject), "only an actor has statuses and items");
  if (function == "stacks") {
    if (const auto* status = find_named(pack.statuses, name)) return reading(subject, Property::stacks_of, status);
    throw std::invalid_argument(unknown_name("status", name, Node::keys_of(pack.statuses)));
  }
  if (is_zone) {
    if (!tag.empty()) require_known_tag(tag, pack);
    engine::Term term = reading(subject, Property::in_zone, zone);
    term.text = tag;
    return term;
  }
  if (const auto* item = find_named(pack.items, name)) return reading(subject, Property::carried, item);
  std::vector<std::string_view> known{engine::bag_name};
  append_keys(known, pack.zones, pack.items, pack.variables);
  throw std::invalid_argument(unknown_name("zone, item or list", name, known));
}

}  // namespace fray::content
