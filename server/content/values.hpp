#pragma once

#include "fray/content/limits.hpp"
#include "fray/content/node.hpp"

// The small values that many kinds of definition share.
namespace fray::content {

// Reports a name that could not be typed or shown.
void check_name(const Node& where, std::string_view name, const engine::Ruleset& ruleset);
std::optional<std::string> read_name(const Node& node, const engine::Ruleset& ruleset);

std::string default_title(std::string name);
// Of ASCII letters only.
std::string lower_case(std::string text);

// The fields that any definition may have.
void read_labels(Fields& fields, engine::Definition& definition);
void read_look(Fields& fields, const engine::Pack& pack, const engine::Definition& definition, engine::Look& look);
void read_corpse(const Node& node, engine::ActorKind& actor);
std::optional<engine::Cell> read_cell(const Node& node);
// `[width, height]`, or one number for a square.
std::optional<engine::Size> read_size(const Node& node, int least, int most);
// The two entries of a list such as `example`, or none.
std::vector<Node> read_pair(const Node& node, std::string_view example);

// Sets the entries that an object of names and numbers gives, and leaves the others.
template <class Kind>
void read_tally(const Node& node, std::string_view what, const engine::Catalog<Kind>& catalog, int most,
                engine::Tally<Kind>& tally) {
  for (const auto& [name, value] : node.entries(limits::entries)) {
    const Kind* kind = value.look_up(what, name, catalog);
    const auto count = value.number(0, most);
    if (kind != nullptr && count) engine::entry_for(tally, *kind) = *count;
  }
}

template <class Kind>
std::vector<const Kind*> read_references(const Node& node, std::string_view what, const engine::Catalog<Kind>& catalog,
                                         std::size_t most) {
  std::vector<const Kind*> kinds;
  for (const Node& entry : node.items(most)) {
    if (const Kind* kind = entry.reference(what, catalog)) kinds.push_back(kind);
  }
  return kinds;
}

template <class Kind>
std::vector<const Kind*> read_distinct(const Node& node, std::string_view what, const engine::Catalog<Kind>& catalog,
                                       std::size_t most) {
  const std::vector<const Kind*> kinds = read_references(node, what, catalog, most);
  for (auto kind = kinds.begin(); kind != kinds.end(); ++kind) {
    if (std::find(kinds.begin(), kind, *kind) != kind) node.fail('"' + (*kind)->name + "\" is listed twice");
  }
  return kinds;
}

void check_carried(const Node& where, const engine::Ability& item);

// Both leave out entries of 0.
engine::Tally<engine::Resource> read_price(const Node& node, const engine::Pack& pack);
engine::Tally<engine::Ability> read_items(const Node& node, const engine::Pack& pack);
// Base values. Like `read_tally`, it leaves those that are not named.
void read_stats(const Node& node, const engine::Pack& pack, engine::Tally<engine::Stat>& stats);

// One that some definition has. Empty if there is none.
std::string read_tag(const Node& node, const engine::Pack& pack);

}  // namespace fray::content
