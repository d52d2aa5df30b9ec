#pragma once

#include "fray/simulate/edits/change.hpp"
#include "fray/simulate/edits/pack_index.hpp"

// Which cells of a CSV file a pointer means. These throw std::invalid_argument if there are none.
namespace fray::simulate {

struct CellChange {
  int row = 0;
  std::string header;
  std::string cell;
};

// For a definition that is a row. `steps` is the whole pointer.
std::vector<CellChange> change_row(const PackIndex& index, Steps steps, const std::string& value);

struct TableCell {
  const content::CsvRow* row = nullptr;
  std::size_t column = 0;
};

// A row goes by its name, or else by its number.
TableCell find_cell(const content::Sheet& table, const std::string& row, const std::string& column);

// A JSON value as the sheet would have it, and back. An empty cell is null.
std::string as_cell(const content::Sheet& sheet, const std::string& value);
std::string value_of(const content::Sheet& table, const TableCell& cell);

}  // namespace fray::simulate
