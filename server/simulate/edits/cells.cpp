#include "fray/simulate/edits/cells.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "fray/simulate/edits/json_text.hpp"
#include "fray/support/text.hpp"

namespace fray::simulate {
namespace {

using content::CsvRow;
using content::FieldStep;
using content::RowField;
using content::Sheet;
using nlohmann::json;
using FieldPath = std::vector<FieldStep>;

bool starts_with(const auto& whole, const auto& start) {
  return whole.size() >= start.size() && std::equal(start.begin(), start.end(), whole.begin());
}

// A list closes up over the entries that a row leaves empty, so a pointer's places may not be the headers'.
FieldPath path_in_headers(const PackIndex::Home& home, Steps steps) {
  FieldPath path;
  for (const std::string& step : steps) {
    std::set<int> filled;
    bool is_list = !path.empty() && (step == "0" || step == "-");
    for (const RowField& field : *home.fields) {
      if (field.path.size() <= path.size() || !starts_with(field.path, path)) continue;
      const int* place = std::get_if<int>(&field.path[path.size()]);
      is_list = place != nullptr;
      if (is_list && !(*home.row)[field.column].empty()) filled.insert(*place);
    }
    if (!is_list) {
      path.emplace_back(step);
      continue;
    }
    std::vector<int> places(filled.begin(), filled.end());
    places.push_back(places.empty() ? 0 : places.back() + 1);
    path.emplace_back(places[place_in_list(step, filled.size())]);
  }
  return path;
}

std::string new_header(const PackIndex& index, const std::string& section, const FieldPath& path) {
  std::vector<std::string> parts;
  for (const FieldStep& step : path)
    parts.push_back(std::visit([](const auto& it) { return fmt::to_string(it); }, step));
  const std::string header = fmt::format("{}", fmt::join(parts, "."));
  // Without a dot, an actor's header may mean a stat of the same name.
  const auto has_it = [&](const char* other) { return index.names().find(other, header).has_value(); };
  return section == "actors" && (has_it("stats") || has_it("resources") || has_it("variables")) ? "." + header : header;
}

}  // namespace

std::vector<CellChange> change_row(const PackIndex& index, Steps steps, const std::string& value) {
  const PackIndex::Home home = index.home_of(steps[0], steps[1]);
  const Sheet& sheet = *home.sheet;
  const CsvRow& row = *home.row;
  const Steps within = steps.subspan(2);
  if (within.empty())
    throw std::invalid_argument(fmt::format("this is a row of {}; set its fields one by one", printable(home.file)));
  const auto change = [&](std::size_t column, std::string cell) {
    return CellChange{row.number, std::string(sheet.header[column]), std::move(cell)};
  };

  std::vector<CellChange> changes;
  const content::RowDocument document = read_row(sheet, row, *home.fields);
  for (const auto& [pointer, column] : document.columns) {
    const std::vector<std::string> own = steps_of(pointer);
    if (starts_with(own, within)) {
      changes.push_back(change(column, ""));
    } else if (starts_with(within, own)) {
      // The cell holds JSON, or a list of names.
      std::string text(row[column]);
      const json& read = document.body.at(json::json_pointer(pointer));
      if (!read.is_structured() || (!text.starts_with('[') && !text.starts_with('{'))) text = read.dump();
      set_in_json(text, within.subspan(own.size()), value);
      return {change(column, text)};
    }
  }
  const FieldPath path = path_in_headers(home, within);
  const auto field = std::ranges::find(*home.fields, path, &RowField::path);
  if (field == home.fields->end()) {
    changes.push_back({row.number, new_header(index, steps[0], path), as_cell(sheet, value)});
    return changes;
  }
  std::erase_if(changes, [&](const CellChange& emptied) { return emptied.header == sheet.header[field->column]; });
  changes.push_back(change(field->column, as_cell(sheet, value)));
  return changes;
}

TableCell find_cell(const Sheet& table, const std::string& row, const std::string& column) {
  const std::vector<std::string_view> headers(table.header.cells.begin(), table.header.cells.end());
  const std::size_t place = std::ranges::find(headers, column) - headers.begin();
  if (place == headers.size()) throw std::invalid_argument(unknown_name("column", column, headers));
  std::vector<std::string_view> names;
  std::vector<int> numbers;
  for (const CsvRow& other : table.rows) {
    names.push_back(other[0]);
    if (other[0] == row) numbers.push_back(other.number);
  }
  if (numbers.size() > 1) {
    throw std::invalid_argument(fmt::format("{} is in the rows {} of {}; give one of these numbers in its place",
                                            quote(row), fmt::join(numbers, ", "), printable(table.file)));
  }
  const std::string number = numbers.empty() ? row : std::to_string(numbers[0]);
  const auto found = std::ranges::find(table.rows, number, [](const CsvRow& it) { return std::to_string(it.number); });
  if (found == table.rows.end()) throw std::invalid_argument(unknown_name("row", row, names));
  return {&*found, place};
}

std::string as_cell(const Sheet& sheet, const std::string& value) {
  if (value == "null") return {};
  std::string cell = value.starts_with('"') ? json::parse(value).get<std::string>() : value;
  const std::size_t point = cell.find('.');
  const bool is_text = value.starts_with('"') && !cell.ends_with('%');
  if (is_text || point == std::string::npos || !content::looks_like_a_number(cell)) return cell;
  // Three decimals could be taken for thousands.
  if (std::min(cell.find('%'), cell.size()) == point + 4) cell.insert(point + 4, "0");
  if (sheet.mark == content::DecimalMark::comma) cell[point] = ',';
  return cell;
}

std::string value_of(const Sheet& table, const TableCell& cell) {
  const std::string_view text = (*cell.row)[cell.column];
  const auto number = table.number_at(*cell.row, cell.column);
  if (!number) return text.empty() ? "null" : json(text).dump();
  return number->is_percentage ? json(number->digits() + "%").dump() : number->digits();
}

}  // namespace fray::simulate
