#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fray/engine/model/definition.hpp"

namespace fray::engine {

struct TableCell {
  // As typed, without blanks at its ends. For a whole number, its plain digits.
  std::string text;
  // If it is a number.
  std::optional<std::int64_t> millionths;
};

// A look-up: a type chart, or monsters and loot by depth.
struct Table : Definition {
  // Null for an unknown row or column, and for an empty cell.
  const TableCell* find(std::string_view row, std::string_view column) const {
    const std::size_t* y = find_named(row_places, row);
    const std::size_t* x = find_named(column_places, column);
    return y == nullptr || x == nullptr || rows[*y][*x].text.empty() ? nullptr : &rows[*y][*x];
  }

  std::vector<std::string> columns;
  // Each has a cell for every column.
  std::vector<std::vector<TableCell>> rows;
  Catalog<std::size_t> column_places;
  // By the text of their first cells.
  Catalog<std::size_t> row_places;
  // For what `find` does not.
  TableCell otherwise{"0", 0};
};

}  // namespace fray::engine
