#include "fray/content/formulas/builder.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "fray/support/text.hpp"

namespace fray::content {
namespace {

using engine::Operation;

std::optional<engine::Number> worked_out(Operation operation, const engine::Number& a, const engine::Number& b) {
  if (operation == Operation::add) return a + b;
  if (operation == Operation::subtract) return a - b;
  if (operation == Operation::multiply) return a * b;
  return operation == Operation::divide ? std::optional(a / b) : std::nullopt;
}

void require_possible(const Operand& known, const Operand& quoted) {
  if (known.texts.empty() || known.is_quoted || !quoted.is_quoted || quoted.texts.front().empty()) return;
  if (std::ranges::count(known.texts, quoted.texts.front()) == 0)
    throw std::invalid_argument(unknown_name("text", quoted.texts.front(), known.texts));
}

}  // namespace

void require_number(const Operand& operand) {
  if (operand.type == ValueType::text)
    throw std::invalid_argument("this is a text, and a number is needed; compare it with ==");
}

Operand FormulaBuilder::add(engine::Term term, ValueType type) {
  if (std::ssize(terms_) == engine::limits::formula_terms)
    throw std::invalid_argument(
        fmt::format("a formula has at most {} parts, with its named ones written out", engine::limits::formula_terms));
  terms_.push_back(std::move(term));
  return {.place = static_cast<std::uint16_t>(terms_.size() - 1), .type = type};
}

Operand FormulaBuilder::combine(engine::Term term, std::initializer_list<Operand> operands, ValueType type) {
  auto* place = term.operands.data();
  for (const Operand& operand : operands)
    *place++ = operand.constant ? add({.number = *operand.constant}).place : operand.place;
  Operand whole = add(std::move(term), type);
  whole.holds_share = std::ranges::any_of(operands, &Operand::holds_share);
  return whole;
}

Operand FormulaBuilder::calculate(Operation operation, std::initializer_list<Operand> operands) {
  std::ranges::for_each(operands, require_number);
  const Operand& first = *operands.begin();
  const Operand& last = *std::prev(operands.end());
  if (operands.size() == 2 && first.constant && last.constant) {
    const std::optional<engine::Number> result = worked_out(operation, *first.constant, *last.constant);
    // What is larger gets a term, so that the limit on terms bounds the size of every number.
    if (result && result->is_small()) return {result};
  }
  return combine({operation}, operands);
}

Operand FormulaBuilder::compare_for_equality(const Operand& left, const Operand& right) {
  if (left.type != right.type && left.type != ValueType::any && right.type != ValueType::any)
    throw std::invalid_argument("a text and a number are never equal");
  require_possible(left, right);
  require_possible(right, left);
  return combine({Operation::equal}, {left, right});
}

engine::Formula FormulaBuilder::finish(const Operand& whole) && {
  if (!whole.constant) {
    terms_.resize(whole.place + 1);
    return engine::Formula(std::move(terms_));
  }
  const int rounded = whole.constant->within(-engine::limits::hp, engine::limits::hp);
  return *whole.constant == rounded ? engine::Formula(rounded)
                                    : engine::Formula(std::vector<engine::Term>{{.number = *whole.constant}});
}

}  // namespace fray::content
