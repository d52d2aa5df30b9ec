#include "fray/content/formulas/formulas.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "fray/content/blanks.hpp"
#include "fray/content/formulas/parser.hpp"
#include "fray/support/characters.hpp"
#include "fray/support/text.hpp"

namespace fray::content {

namespace {

// Without the `x` of `x1.5`. Empty if it has none.
std::optional<std::string> after_times_sign(const Node& node) {
  const std::string text = node.is_text() ? *node.raw_text() : "";
  for (const std::string_view sign : {"x", "X", "*", "×"}) {
    const bool is_a_number = text.find_first_not_of("0123456789./% ", sign.size()) == std::string::npos;
    if (text.starts_with(sign) && text.size() > sign.size() && is_a_number) return text.substr(sign.size());
  }
  return {};
}

}  // namespace

bool has_times_sign(const Node& node) { return after_times_sign(node).has_value(); }

std::optional<engine::Formula> read_factor(const Node& node, const engine::Pack& pack, Setting setting) {
  const FormulaUse use{setting, LonePercent::fraction};
  if (const auto rest = after_times_sign(node))
    return read_formula(node.standing_for(nlohmann::json(*rest)), pack, use);
  const std::string text = node.is_text() ? *node.raw_text() : node.json();
  if ((!text.starts_with('+') && !text.starts_with('-')) ||
      text.find_first_not_of("0123456789.% ", 1) != std::string::npos)
    return read_formula(node, pack, use);
  node.fail(R"(a factor has no sign: write 1.5 for half as much again, and 0.75 for a quarter less)");
  return {};
}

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
    const std::string place =
        fault.offset ? fmt::format(" at column {}", count_characters(text.substr(0, *fault.offset)) + 1) : "";
    node.fail(fmt::format("bad formula {}{}: {}{}", quote(text), place, fault.what(), lookalike_hint(text)));
    return {};
  }
}

void check_named_formula(const Node& node, const engine::Pack& pack) {
  read_formula(node, pack,
               {.setting = {.has_status = true, .has_item = true, .has_hit = true, .is_modifier = true},
                .percent = LonePercent::fraction,
                .may_be_text = true});
}

bool is_word_for_formulas(std::string_view name) {
  return !name.empty() && Scanner(name).take_word() == name && name != "dealt" && name != "target";
}

}  // namespace fray::content
