#pragma once

#include "fray/content/csv.hpp"

// Finds a CSV file's separator and its header, neither of which the format states.
namespace fray::content {

struct SheetLayout {
  Csv csv;
  // Its place among the rows, if there are any. Those above it are notes.
  std::size_t header = 0;
  char separator = ',';
  // By a first line such as `sep=;`, which is no row.
  bool is_separator_stated = false;
};

SheetLayout find_layout(std::string_view text);

// A row such as `# bosses`.
bool is_comment(const CsvRow& row);

}  // namespace fray::content
