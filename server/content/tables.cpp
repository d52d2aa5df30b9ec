#include "fray/content/tables.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "fray/content/values.hpp"
#include "fray/content/weights.hpp"
#include "fray/support/text.hpp"

namespace fray::content {
namespace {

engine::TableCell table_cell(std::string_view typed, const std::optional<CellNumber>& number) {
  engine::TableCell cell{.text = on_one_line(typed)};
  if (number && number->is_percentage) {
    cell.millionths = (number->millionths + (number->millionths < 0 ? -50 : 50)) / 100;
  } else if (number) {
    cell.millionths = number->millionths;
    if (number->millionths % one_in_millionths == 0) cell.text = number->digits();
  } else if (const std::optional<bool> flag = flag_in(typed)) {
    cell.millionths = *flag ? one_in_millionths : 0;
  }
  return cell;
}

engine::TableCell read_table_cell(const Sheet& sheet, const CsvRow& row, std::size_t column) {
  engine::TableCell cell = table_cell(row[column], sheet.number_at(row, column));
  if (has_control_characters(cell.text))
    sheet.fail(row.number, column, fmt::format("{} holds a control character", quote(cell.text)));
  return cell;
}

void read_columns(const Sheet& sheet, engine::Table& table) {
  for (std::size_t column = 0; column < sheet.header.cells.size(); ++column) {
    const std::string& name = table.columns.emplace_back(read_table_cell(sheet, sheet.header, column).text);
    if (name.empty() || table.column_places.emplace(name, column).second) continue;
    sheet.fail(sheet.header.number, column, fmt::format("another column has the header {}", quote(name)));
  }
}

void read_table_rows(const Sheet& sheet, engine::Table& table) {
  // The same monster may well have a row for each depth.
  const bool needs_keys = sorts_named_by(sheet).empty();
  for (const CsvRow& row : sheet.rows) {
    std::vector<engine::TableCell>& cells = table.rows.emplace_back();
    for (std::size_t column = 0; column < table.columns.size(); ++column)
      cells.push_back(read_table_cell(sheet, row, column));
    const std::string& key = cells.front().text;
    if (key.empty()) {
      if (needs_keys) sheet.fail(row.number, 0, "this row needs a name, by which it is looked up");
      continue;
    }
    const auto [first, is_new] = table.row_places.emplace(key, table.rows.size() - 1);
    if (is_new || !needs_keys) continue;
    sheet.fail(row.number, 0,
               fmt::format("{} is already the name of row {}", quote(key), sheet.rows[first->second].number));
  }
}

void read_table_file(const Node& name, const engine::Pack& pack, Sheets& sheets, engine::Table& table) {
  const std::shared_ptr<const Sheet> sheet = sheets.open(name);
  if (sheet == nullptr) return;
  sheets.count_cells(name, (sheet->rows.size() + 1) * sheet->header.cells.size());
  const bool is_read = name.passes([&] {
    read_columns(*sheet, table);
    read_table_rows(*sheet, table);
    table.forgive_case();
  });
  if (is_read) read_weights(*sheet, pack, table);
}

void read_default_cell(const Node& node, engine::Table& table) {
  if (!node) return;
  if (node.is_list() || node.is_object()) return node.fail_expecting("a number or text");
  const std::string typed = node.is_text() ? node.label(limits::description_characters).value_or("") : node.json();
  try {
    table.otherwise = table_cell(typed, number_in(typed, DecimalMark::point));
  } catch (const BadCell& fault) {
    node.fail(fault.what());
  }
}

}  // namespace

void read_table(const Node& body, const engine::Pack& pack, Sheets& sheets, engine::Table& table) {
  table.title = default_title(table.name);
  if (body.is_text()) return read_table_file(body, pack, sheets, table);
  if (!body.is_object()) return body.fail_expecting(R"(a file such as "chart.csv", or {"file": "chart.csv"})");
  body.fields([&](Fields& fields) {
    read_labels(fields, table);
    read_table_file(fields.required("file"), pack, sheets, table);
    read_default_cell(fields.optional("default"), table);
  });
}

void measure_tables(engine::Pack& pack) {
  for (auto& [name, table] : pack.tables) {
    for (engine::TableBand& band : table.bands) {
      int sum = 0;
      for (std::size_t row = 0; row < table.entries.size(); ++row) {
        if (std::exchange(sum, band.running_weights[row]) == band.running_weights[row]) continue;
        const engine::Size size = table.entries[row].size();
        band.footprint = {std::max(band.footprint.width, size.width), std::max(band.footprint.height, size.height)};
      }
    }
  }
}

const engine::Table* read_drawn_table(const Node& node, const engine::Pack& pack, std::optional<engine::Sort> sort) {
  const engine::Table* table = node.reference("table", pack.tables);
  if (table == nullptr || (table->sort && (!sort || table->sort == sort))) return table;
  if (table->sort) {
    node.fail(fmt::format("the table {} holds {}s, and this needs {}s", quote(table->name), name_of(*table->sort),
                          name_of(*sort)));
  } else {
    node.fail(
        fmt::format("nothing can be drawn from the table {}: it needs {}", quote(table->name),
                    sort ? fmt::format(R"(a column "{}", and no other of "actor", "object" and "item")", name_of(*sort))
                         : R"(just one of the columns "actor", "object" and "item")"));
  }
  return nullptr;
}

}  // namespace fray::content
