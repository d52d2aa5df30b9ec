#pragma once

#include "fray/content/sheet.hpp"

namespace fray::content {

// Every name in the pack must be known, and which items are instant.
void read_table(const Node& body, const engine::Pack& pack, Sheets& sheets, engine::Table& table);
// Notes how much room a draw may need, once actors and objects have been read.
void measure_tables(engine::Pack& pack);

// A reference to a table that can be drawn from, of that sort or else of any. Null if it is absent or at fault.
const engine::Table* read_drawn_table(const Node& node, const engine::Pack& pack, std::optional<engine::Sort> sort);

}  // namespace fray::content
