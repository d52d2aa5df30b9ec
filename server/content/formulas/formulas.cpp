#include "fray/content/formulas/formulas.hpp"

#include <fmt/format.h>

#include "fray/content/blanks.hpp"
#include "fray/content/formulas/parser.hpp"
#include "fray/support/characters.hpp"
#include "fray/support/text.hpp"

namespace fray::content {

std::optional<engine::Formula> read_formula(const Node& node, const engine::Pack& pack, const FormulaUse& use) {
  if (!node) return {};
  if (!node.is_text() && use.bounds) {
    const auto number = node.number(use.bounds->first, use.bounds->second);
    return number ? std::optional(engine::Formula(*number)) : std::nullopt;
  }
  if (node.is_flag()) return engine::Formula(node.is_true() ? 1 : 0);
  if (node.is_list() || node.is_object()) {
    node.fail_expecting("a number or a formula");
    return {};
  }

  const std::string text = node.is_text() ? *node.raw_text() : node.json();
  try {
    return parse_formula(text, pack, use);
  } catch (const BadFormula& fault) {
    const std::string place = fault.offset ? fmt::format(" at column {}", count_characters(text.substr(0, *fault.offset)) + 1) : "";
    node.fail(fmt::format("bad formula {}{}: {}{}", quote(text), place, fault.what(), lookalike_hint(text)));
    return {};
  }
}

void check_named_formula(const Node& node, const engine::Pack& pack) {
  read_formula(node, pack, {.setting = {true, true, true, true}, .percent = LonePercent::fraction, .may_be_text = true});
}

bool is_word_for_formulas(std::string_view name) {
  return !name.empty() && Scanner(name).take_word() == name && name != "dealt" && name != "target";
}

}  // namespace fray::content
