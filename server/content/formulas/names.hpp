#pragma once

#include <string_view>
#include <vector>

#include "fray/content/formulas/formulas.hpp"

// What a word in a formula means. These throw std::invalid_argument with the reason.
namespace fray::content {

// `any` is known only when it is worked out, as a table's cell is.
enum class ValueType : std::uint8_t { number, text, list, any };

struct Meaning {
  engine::Term term;
  ValueType type = ValueType::number;
  // If not empty, all the texts that it can be.
  std::vector<std::string_view> texts;
};

ValueType type_of(const engine::VariableValue& value);

// For a word before a dot.
engine::Subject subject_named(std::string_view word, const Setting& setting);

// The pack's own names come before the built-in ones.
Meaning meaning_of(std::string_view word, engine::Subject subject, const engine::Pack& pack, const Setting& setting);

// For `stacks`, `tagged` and `count`. Only the last may have a tag.
engine::Term term_of_question(std::string_view function, std::string_view name, std::string_view tag,
                              engine::Subject subject, const engine::Pack& pack);

void require_known_tag(std::string_view tag, const engine::Pack& pack);

}  // namespace fray::content
