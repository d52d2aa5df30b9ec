#include "fray/engine/rules/formulas/evaluator.hpp"

#include <algorithm>
#include <numeric>
#include <string>

#include "fray/engine/rules/effects/unseen.hpp"

namespace fray::engine {
namespace {

Scalar scalar_of(const Reading& reading) {
  if (reading.text) return std::string(*reading.text);
  return reading.number.within(-limits::hp, limits::hp);
}

std::string key_of(const Reading& reading) {
  return reading.text ? std::string(*reading.text) : std::to_string(reading.number.within(-limits::hp, limits::hp));
}

// One working out of one formula. Operands go from left to right, and only those that are needed roll their dice.
class Working {
 public:
  Working(const World& world, World* changing, const Formula& formula, const Scope& scope)
      : world_(world), changing_(changing), terms_(formula.terms()), scope_(scope) {}

  Teams known_to() const { return known_to_; }

  Reading value_of(const Term& term) {
    switch (term.operation) {
      case Operation::text:
        return {.text = term.text};
      case Operation::read:
        return read(world_, term, scope_, known_to_);
      case Operation::choice:
        return operand(term, is_true(term, 0) ? 1 : 2);
      case Operation::look_up:
        return look_up(term);
      default:
        return {number_of_term(term)};
    }
  }

 private:
  Reading operand(const Term& term, int which) { return value_of(terms_[term.operands[which]]); }
  bool is_true(const Term& term, int which) { return !operand(term, which).number.is_zero(); }

  Number number_of_term(const Term& term) {
    switch (term.operation) {
      case Operation::number:
        return term.number;
      case Operation::dice:
        return roll(term.dice);
      case Operation::floor:
        return operand(term, 0).number.floor();
      case Operation::abs: {
        const Number number = operand(term, 0).number;
        return number < 0 ? -number : number;
      }
      case Operation::negation:
        return is_true(term, 0) ? 0 : 1;
      case Operation::both:
        return is_true(term, 0) && is_true(term, 1) ? 1 : 0;
      case Operation::either:
        return is_true(term, 0) || is_true(term, 1) ? 1 : 0;
      case Operation::contains: {
        const Scalar wanted = scalar_of(operand(term, 0));
        return std::ranges::count(std::get<std::vector<Scalar>>(read_variable(world_, term, scope_, known_to_)),
                                  wanted);
      }
      default: {
        const Reading left = operand(term, 0);
        return combine(term.operation, left, operand(term, 1));
      }
    }
  }

  static Number combine(Operation operation, const Reading& left, const Reading& right) {
    const Number& a = left.number;
    const Number& b = right.number;
    switch (operation) {
      case Operation::add:
        return a + b;
      case Operation::subtract:
        return a - b;
      case Operation::multiply:
        return a * b;
      case Operation::divide:
        return a / b;
      case Operation::remainder:
        return b.is_zero() ? 0 : a - (b * (a / b).floor());
      case Operation::min:
        return std::min(a, b);
      case Operation::max:
        return std::max(a, b);
      case Operation::less:
        return a < b ? 1 : 0;
      default:
        return left == right ? 1 : 0;
    }
  }

  Number roll(const Dice& dice) {
    if (changing_ == nullptr) return std::int64_t{dice.count} * (dice.sides + 1) / 2;
    if (Entity* self = changing_->find(scope_.self.id)) return changing_->roller(*self).roll(dice);
    Entity none = nobody();
    return changing_->roller(none).roll(dice);
  }

  Reading look_up(const Term& term) {
    const auto& table = *static_cast<const Table*>(term.what);
    const std::string row = key_of(operand(term, 0));
    const TableCell* found = table.find(row, key_of(operand(term, 1)));
    const TableCell& cell = found != nullptr ? *found : table.otherwise;
    if (!cell.millionths) return {.text = cell.text};
    constexpr std::int64_t million = 1'000'000;
    const std::int64_t common = std::gcd(*cell.millionths, million);
    return {Number(*cell.millionths / common, million / common)};
  }

  const World& world_;
  World* changing_;
  std::span<const Term> terms_;
  const Scope& scope_;
  Teams known_to_ = everyone;
};

}  // namespace

Reading Evaluator::whole(const Formula& formula, const Scope& scope) const {
  if (formula.is_constant()) return {formula.constant()};
  Working working(world_, changing_, formula, scope);
  Reading result = working.value_of(formula.terms().back());
  if (changing_ != nullptr && working.known_to() != everyone) note_secret(*changing_, working.known_to());
  return result;
}

Number Evaluator::exact(const Formula& formula, const Scope& scope) const { return whole(formula, scope).number; }

Scalar Evaluator::number_or_text(const Formula& formula, const Scope& scope) const {
  return scalar_of(whole(formula, scope));
}

Formula Evaluator::fixed(const Formula& formula, const Scope& scope, bool (*stays)(const Term&)) const {
  const auto is_replaced = [&](const Term& term) {
    return term.operation == Operation::contains || (term.operation == Operation::read && !stays(term));
  };
  if (std::ranges::none_of(formula.terms(), is_replaced)) return formula;

  Working working(world_, nullptr, formula, scope);
  std::vector<Term> terms(formula.terms().begin(), formula.terms().end());
  for (Term& term : terms) {
    if (!is_replaced(term)) continue;
    const Reading now = working.value_of(term);
    term = {.operation = now.text ? Operation::text : Operation::number,
            .number = now.number,
            .text = std::string(now.text.value_or(""))};
  }
  // A branch that is not taken now may be later.
  if (changing_ != nullptr) note_secret(*changing_, working.known_to());
  return Formula(std::move(terms));
}

}  // namespace fray::engine
