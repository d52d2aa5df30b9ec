#pragma once

#include <functional>

#include "fray/simulate/tune/model.hpp"

namespace fray::simulate {

// Finds the choice that a model likes best: likely to pass the confirmation, with few and small changes.
class Chooser {
 public:
  using Filter = std::function<bool(const Choice&)>;

  // `confirming` is the number of matches that will confirm each fixture. It keeps the references.
  Chooser(const Design& design, const Model& model, int confirming, const Filter& is_allowed)
      : design_(design), model_(model), confirming_(confirming), is_allowed_(is_allowed) {}

  // `start` must be allowed.
  Choice best(const Choice& start) const;
  // The lower, the better. A difference of 1 is as much as being e times less likely to pass.
  double cost_of(const Choice& choice) const { return rated(choice).cost; }
  double chance_of(const Goal& goal, const Choice& choice) const;
  double chance_of_all(const Choice& choice) const;

 private:
  struct Rated {
    Choice choice;
    double cost = 0;
  };

  Rated rated(Choice choice) const;
  std::vector<int> steps_from(const Choice& choice, std::size_t number) const;
  Rated descend(Choice start, std::size_t fixed_number) const;

  const Design& design_;
  const Model& model_;
  int confirming_;
  const Filter& is_allowed_;
};

}  // namespace fray::simulate
