#pragma once

#include "fray/content/csv.hpp"

// Finds a CSV file's separator and its header, neither of which the format states.
namespace fray::content {

struct SheetLayout {
  Csv csv;
  // Its place among the rows, if there are any. Those above it are notes.
  std::size_t header = 0;
};

SheetLayout find_layout(std::string_view text);

// A row such as `# bosses`.
bool is_comment(const CsvRow& row);

}  // namespace fray::content
