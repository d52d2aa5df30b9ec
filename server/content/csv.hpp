#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Splits CSV text into rows of cells. It knows nothing of headers.
namespace fray::content {

struct CsvRow {
  // As a spreadsheet numbers it, from 1.
  int number = 0;
  // Without blanks at their ends. The last is never empty.
  std::vector<std::string> cells;

  std::string_view operator[](std::size_t column) const {
    return column < cells.size() ? std::string_view(cells[column]) : std::string_view();
  }
};

struct Csv {
  struct Fault {
    int row = 0;
    std::size_t column = 0;
    std::string message;
  };

  // Those that are not empty, up to the fault.
  std::vector<CsvRow> rows;
  std::optional<Fault> fault;
};

Csv split_csv(std::string_view text, char separator);

}  // namespace fray::content
