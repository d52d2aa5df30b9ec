#pragma once

#include "fray/engine/rules/formulas/reading.hpp"

namespace fray::engine {

// Works formulas out. Get one from `rolling` or from `estimating`.
class Evaluator {
 public:
  // It rolls the dice of the scope's `self`, and notes what it reads that the acting seat may not know.
  friend Evaluator rolling(World& world);
  // It changes nothing, and takes each roll at its average.
  friend Evaluator estimating(const World& world);

  const World& world() const { return world_; }

  Number exact(const Formula& formula, const Scope& scope) const;
  Scalar number_or_text(const Formula& formula, const Scope& scope) const;

  Hp amount(const Formula& formula, const Scope& scope) const {
    return formula.is_constant() ? as_amount(formula.constant()) : exact(formula, scope).within(0, limits::hp);
  }

  int bounded(const Bounded& bounded, const Scope& scope) const {
    return exact(bounded.formula, scope).within(bounded.least, bounded.most);
  }

  bool holds(const std::optional<Formula>& condition, const Scope& scope) const {
    return !condition || !exact(*condition, scope).is_zero();
  }

  // The formula with each thing that it reads replaced by its present value, but for the terms that `stays` holds for.
  Formula fixed(const Formula& formula, const Scope& scope, bool (*stays)(const Term&)) const;

 private:
  Evaluator(const World& world, World* changing) : world_(world), changing_(changing) {}

  Reading whole(const Formula& formula, const Scope& scope) const;

  const World& world_;
  // The same world, if it rolls.
  World* changing_;
};

inline Evaluator rolling(World& world) { return {world, &world}; }
inline Evaluator estimating(const World& world) { return {world, nullptr}; }

}  // namespace fray::engine
