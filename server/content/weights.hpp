#pragma once

#include "fray/content/sheet.hpp"

// The columns of a table that can be drawn from.
namespace fray::content {

// Which of the columns "actor", "object" and "item" it has.
std::vector<engine::Sort> sorts_named_by(const Sheet& sheet);

// Gives the table its sort, entries and bands, if the sheet has just one of those columns.
void read_weights(const Sheet& sheet, const engine::Pack& pack, engine::Table& table);

}  // namespace fray::content
