#pragma once

#include <optional>
#include <string_view>

#include "fray/content/node.hpp"
#include "fray/engine/model/pack.hpp"

namespace fray::content {

// What the formulas of a rule can know, which depends on what has the rule.
struct Setting {
  bool has_status = false;
  bool has_item = false;
  // The item's own, to which each variable that its rules change is added.
  engine::Variables* item_variables = nullptr;
  // It answers a hit.
  bool has_hit = false;
  bool is_modifier = false;
  // It is the scenario's own, and so happens nowhere.
  bool is_nobodys = false;
};

// What a percentage means that is not multiplied with anything.
enum class LonePercent : std::uint8_t { of_max_hp, of_amount, itself, fraction, refused };

struct FormulaUse {
  Setting setting;
  LonePercent percent = LonePercent::refused;
  bool may_roll = true;
  bool may_be_text = false;
  // For a value that is kept up to date only when a stat changes.
  bool reads_only_stats = false;
  // With these, a plain number must be whole and within them.
  std::optional<std::pair<int, int>> bounds;
};

std::optional<engine::Formula> read_formula(const Node& node, const engine::Pack& pack, const FormulaUse& use);

// Something to multiply by, which may be written as `x1.5`.
std::optional<engine::Formula> read_factor(const Node& node, const engine::Pack& pack, Setting setting);
bool has_times_sign(const Node& node);

inline FormulaUse amount_in(Setting setting, bool may_roll = true) {
  return {
      .setting = setting, .percent = LonePercent::of_max_hp, .may_roll = may_roll, .bounds = {{0, engine::limits::hp}}};
}

// For the section `formulas`, once all of them have their text.
void check_named_formula(const Node& node, const engine::Pack& pack);

// Whether a formula could name something so.
bool is_word_for_formulas(std::string_view name);
// Whether formulas already mean something else by it.
bool is_built_in_name(std::string_view name);

}  // namespace fray::content
