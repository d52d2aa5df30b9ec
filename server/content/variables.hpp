#pragma once

#include "fray/content/node.hpp"
#include "fray/engine/model/pack.hpp"

namespace fray::content {

// An entry of the section `variables`.
void read_variable_kind(const Node& body, const engine::Pack& pack, engine::VariableKind& kind);

// For a name that formulas use beside the stats, the resources and their own words.
void check_formula_name(const Node& where, const engine::Pack& pack, std::string_view name);

enum class Undeclared : std::uint8_t { refused, whole_numbers };

// Adds to them, or replaces by name.
void read_variables(const Node& node, const engine::Pack& pack, Undeclared undeclared, engine::Variables& variables);
// A script's: whole numbers, texts and lists, by any names.
engine::Variables read_arguments(const Node& node, const engine::Pack& pack);

std::vector<engine::Scalar> read_list(const Node& node);

}  // namespace fray::content
