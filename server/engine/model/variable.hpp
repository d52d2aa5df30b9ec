#pragma once

#include <algorithm>
#include <string>
#include <variant>
#include <vector>

#include "fray/engine/model/definition.hpp"

namespace fray::engine {

// Who may see a variable, or into a zone. Of a zone, `count` shows only how many items it has, and `team` shows other
// teams that much.
enum class Shown : std::uint8_t { all, team, count, nobody };

constexpr auto names_of(Shown) { return name_list("everyone", "team", "count", "nobody"); }

constexpr Teams audience_of(Shown shown, Team holder) {
  if (shown == Shown::all) return everyone;
  return shown == Shown::team ? only(holder) : 0;
}

using Scalar = std::variant<int, std::string>;
using VariableValue = std::variant<int, std::string, std::vector<Scalar>>;

// Formulas and players know only the variables that a pack declares. Scripts and backends may keep others too.
struct VariableKind : Definition {
  // For a holder that has no value. Every value is of its type.
  VariableValue initial;
  Shown shown = Shown::team;
};

// Of an actor, an object, an item or the match.
struct Variable {
  std::string name;
  VariableValue value;

  friend bool operator==(const Variable&, const Variable&) = default;
};

// In name order.
using Variables = std::vector<Variable>;

// Null if it has none of that name.
inline const VariableValue* find_value(const Variables& variables, std::string_view name) {
  const auto place = std::ranges::lower_bound(variables, name, {}, &Variable::name);
  return place != variables.end() && place->name == name ? &place->value : nullptr;
}

inline void set_value(Variables& variables, const std::string& name, VariableValue value) {
  auto place = std::ranges::lower_bound(variables, name, {}, &Variable::name);
  if (place == variables.end() || place->name != name) place = variables.insert(place, {name});
  place->value = std::move(value);
}

inline Variables overlaid(Variables under, const Variables& over) {
  for (const auto& [name, value] : over) set_value(under, name, value);
  return under;
}

}  // namespace fray::engine
