#pragma once

#include <nlohmann/json.hpp>

#include "fray/content/row_fields.hpp"

namespace fray::content {

// One row of definitions, as the JSON that would say the same.
struct RowDocument {
  nlohmann::json body = nlohmann::json::object();
  // For each cell that is not empty: its pointer within the body, and its column.
  std::vector<std::pair<std::string, std::size_t>> columns;
};

// It reports the cells that it cannot use.
RowDocument read_row(const Sheet& sheet, const CsvRow& row, const std::vector<RowField>& fields);

}  // namespace fray::content
