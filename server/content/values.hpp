#pragma once

#include "fray/content/node.hpp"

// The small values that many kinds of definition share.
namespace fray::content {

// Reports a name that could not be typed or shown.
void check_name(const Node& where, std::string_view name);
std::optional<std::string> read_name(const Node& node);

// The fields that any definition may have.
void read_labels(Fields& fields, engine::Definition& definition);
void read_look(Fields& fields, const engine::Definition& definition, engine::Look& look);
std::optional<engine::Cell> read_cell(const Node& node);

}  // namespace fray::content
