#include "fray/engine/model/formula.hpp"

#include <utility>

namespace fray::engine {

Formula::Formula(std::vector<Term> terms) : terms_(std::make_shared<std::vector<Term>>(std::move(terms))) {
  for (const Term& term : *terms_) {
    rolls_dice_ |= term.dice.is_random();
    if (term.operation != Operation::read && term.operation != Operation::contains) continue;
    properties_ |= std::uint64_t{1} << number_of(term.property);
    reads_the_aim_ |=
        term.subject == Subject::target || term.subject == Subject::cell || term.property == Property::distance;
  }
}

}  // namespace fray::engine
