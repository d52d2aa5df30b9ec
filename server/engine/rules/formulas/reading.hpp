#pragma once

#include <optional>
#include <string_view>

#include "fray/engine/world/world.hpp"

// What the names in a formula stand for.
namespace fray::engine {

inline constexpr Occasion no_occasion;

// Whom a formula is worked out for.
struct Scope {
  const Entity& self;
  const Entity& target;
  const Occasion& occasion = no_occasion;
  // By default, where the target stands.
  std::optional<Cell> aim;
  // In a modifier, the amount so far.
  const Number* amount = nullptr;
};

// Text counts as 0 where a number is needed.
struct Reading {
  Number number;
  std::optional<std::string_view> text;

  friend bool operator==(const Reading&, const Reading&) = default;
};

// These take out of `known_to` the teams that may not know what they read. What is not there reads as 0.
Reading read(const World& world, const Term& term, const Scope& scope, Teams& known_to);
const VariableValue& read_variable(const World& world, const Term& term, const Scope& scope, Teams& known_to);

// From 1.
inline Tick round_at(const World& world, Tick tick) {
  return (std::max<Tick>(tick - 1, 0) / world.scenario().round_ticks) + 1;
}

}  // namespace fray::engine
