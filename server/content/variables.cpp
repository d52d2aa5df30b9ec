#include "fray/content/variables.hpp"

#include <fmt/format.h>

#include "fray/content/formulas/formulas.hpp"
#include "fray/content/values.hpp"
#include "fray/support/text.hpp"

namespace fray::content {
namespace {

namespace rules = engine::limits;

int read_whole(const Node& node) { return node.number(-rules::hp, rules::hp).value_or(0); }
std::string read_text(const Node& node) { return node.text(rules::text_bytes).value_or(""); }

// `"10"` is a number here, as everywhere in a pack.
engine::VariableValue read_any(const Node& node) {
  if (node.is_list()) return read_list(node);
  if (node.is_flag()) return node.is_true() ? 1 : 0;
  if (!node.is_text()) return read_whole(node);
  const std::string text = *node.raw_text();
  const bool is_number = text.find_first_of("0123456789") != std::string::npos &&
                         text.find_first_not_of("0123456789+-. ") == std::string::npos;
  return is_number ? engine::VariableValue(read_whole(node)) : read_text(node);
}

engine::VariableValue read_like(const Node& node, const engine::VariableValue& example) {
  if (std::holds_alternative<int>(example)) return node.is_flag() ? (node.is_true() ? 1 : 0) : read_whole(node);
  if (std::holds_alternative<std::string>(example)) return read_text(node);
  return read_list(node);
}

}  // namespace

std::vector<engine::Scalar> read_list(const Node& node) {
  std::vector<engine::Scalar> list;
  for (const Node& entry : node.items(rules::list_entries))
    list.push_back(entry.is_text() ? engine::Scalar(read_text(entry)) : read_whole(entry));
  return list;
}

void check_formula_name(const Node& where, const engine::Pack& pack, std::string_view name) {
  if (!is_word_for_formulas(name)) {
    where.fail(
        R"(formulas could not name this: use letters, digits and "_", start with a letter, and avoid dice such as "d6")");
  } else if (is_built_in_name(name)) {
    where.fail(fmt::format("formulas already mean something by {}; choose another name", quote(name)));
  } else if (pack.stats.contains(name) || pack.resources.contains(name) ||
             (pack.variables.contains(name) && pack.formulas.contains(name))) {
    where.fail(
        fmt::format("stats, resources, variables and formulas share their names, and {} is used twice", quote(name)));
  }
}

void read_variable_kind(const Node& body, const engine::Pack& pack, engine::VariableKind& kind) {
  check_formula_name(body, pack, kind.name);
  kind.title = default_title(kind.name);
  if (!body.is_object()) {
    kind.initial = read_any(body);
    return;
  }
  body.fields([&](Fields& fields) {
    read_labels(fields, kind);
    if (const Node initial = fields.optional("default")) kind.initial = read_any(initial);
    constexpr auto viewers = engine::name_list("everyone", "team", "nobody");
    if (const auto place = fields.optional("shown").one_of("viewer", viewers))
      kind.shown = *engine::from_name<engine::Shown>(viewers[*place]);
  });
}

void read_variables(const Node& node, const engine::Pack& pack, Undeclared undeclared, engine::Variables& variables) {
  for (const auto& [name, value] : node.entries(rules::variables)) {
    check_name(value, name, pack.ruleset);
    const engine::VariableKind* kind = undeclared == Undeclared::refused
                                           ? value.look_up("variable", name, pack.variables)
                                           : find_named(pack.variables, name);
    if (kind != nullptr) set_value(variables, name, read_like(value, kind->initial));
    if (kind == nullptr && undeclared == Undeclared::whole_numbers) set_value(variables, name, read_whole(value));
  }
}

engine::Variables read_arguments(const Node& node, const engine::Pack& pack) {
  engine::Variables arguments;
  for (const auto& [name, value] : node.entries(rules::variables)) {
    check_name(value, name, pack.ruleset);
    set_value(arguments, name, read_any(value));
  }
  return arguments;
}

}  // namespace fray::content
