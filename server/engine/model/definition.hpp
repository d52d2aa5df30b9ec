#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "fray/engine/model/types.hpp"

namespace fray::engine {

// Anything that a pack names.
struct Definition {
  bool has_tag(std::string_view tag) const { return std::ranges::count(tags, tag) > 0; }
  std::string name;
  // For clients to show. The rules never read these, and no digest covers them.
  std::string title;
  std::string description;
  // JSON, or empty.
  std::string meta;
  // For formulas, triggers and zones to tell it by.
  std::vector<std::string> tags;
};

struct Look {
  std::string glyph;
  std::string color;
  std::string corpse = "X";
  // Tiles of the pack's tileset.
  std::optional<int> sprite;
  std::optional<int> corpse_sprite;
};

// Ordered by name, so that the order within a pack's file never reaches the rules.
template <class Value>
using Catalog = std::map<std::string, Value, std::less<>>;

template <class Value>
const Value* find_named(const Catalog<Value>& catalog, std::string_view name) {
  const auto found = catalog.find(name);
  return found == catalog.end() ? nullptr : &found->second;
}

template <class Kind>
struct Count {
  const Kind* what = nullptr;
  int count = 0;

  friend bool operator==(const Count&, const Count&) = default;
};

// A number for each of a few definitions, in name order.
template <class Kind>
using Tally = std::vector<Count<Kind>>;

template <class Kind>
std::optional<int> find_count(const Tally<Kind>& tally, const Kind& what) {
  const auto found = std::ranges::find(tally, &what, &Count<Kind>::what);
  return found == tally.end() ? std::nullopt : std::optional(found->count);
}

template <class Kind>
int count_of(const Tally<Kind>& tally, const Kind& what) {
  return find_count(tally, what).value_or(0);
}

// Where the entry of that name is, or would be.
auto place_in(auto& tally, std::string_view name) {
  return std::ranges::lower_bound(tally, name, {},
                                  [](const auto& entry) -> std::string_view { return entry.what->name; });
}

// Adds an entry of 0 if there is none.
template <class Kind>
int& entry_for(Tally<Kind>& tally, const Kind& what) {
  auto place = place_in(tally, what.name);
  if (place == tally.end() || place->what != &what) place = tally.insert(place, {&what, 0});
  return place->count;
}

}  // namespace fray::engine
