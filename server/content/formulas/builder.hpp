#pragma once

#include <optional>
#include <vector>

#include "fray/content/formulas/names.hpp"

namespace fray::content {

// A part of a formula that has been read.
struct Operand {
  // A plain number gets a term only when it meets something that is none.
  std::optional<engine::Number> constant;
  std::uint16_t place = 0;
  ValueType type = ValueType::number;
  // All the texts that it can be, if that is known.
  std::vector<std::string_view> texts;
  bool is_quoted = false;
  // It is just a percentage, whose meaning depends on what it stands beside; or it holds one that stood alone.
  bool is_percent = false;
  bool holds_share = false;
};

// Puts a formula's terms together, and works out at once what needs no battle. It throws std::invalid_argument.
class FormulaBuilder {
 public:
  Operand add(engine::Term term, ValueType type = ValueType::number);
  Operand combine(engine::Term term, std::initializer_list<Operand> operands, ValueType type = ValueType::number);
  // For operands that must be numbers.
  Operand calculate(engine::Operation operation, std::initializer_list<Operand> operands);
  Operand compare_for_equality(const Operand& left, const Operand& right);

  engine::Formula finish(const Operand& whole) &&;

 private:
  std::vector<engine::Term> terms_;
};

void require_number(const Operand& operand);

}  // namespace fray::content
