#include "fray/content/sheet_layout.hpp"

#include <algorithm>
#include <span>
#include <tuple>

#include "fray/content/cells.hpp"
#include "fray/content/limits.hpp"
#include "fray/engine/model/types.hpp"

namespace fray::content {
namespace {

using CsvRows = std::span<const CsvRow>;

std::ptrdiff_t filled_cells(const CsvRow& row) { return std::ssize(row.cells) - std::ranges::count(row.cells, ""); }

bool has_key_column(const CsvRow& row) {
  constexpr auto keys = engine::name_list("name", "actor", "object", "item");
  return std::ranges::any_of(
      row.cells, [&](const std::string& cell) { return std::ranges::find(keys, loose_name(cell)) != keys.end(); });
}

bool has_numbers(const CsvRow& row) { return std::ranges::any_of(row.cells, looks_like_a_number); }

// Whether `row` has a cell that `header` gives no name. The corner of a chart needs none.
bool outgrows(const CsvRow& row, const CsvRow& header) {
  const std::size_t corner = std::ranges::find_if_not(row.cells, &std::string::empty) - row.cells.begin();
  for (std::size_t column = corner + 1; column < row.cells.size(); ++column) {
    if (!row[column].empty() && header[column].empty()) return true;
  }
  return false;
}

// Whether the row at `later` is the header, and `chosen` only a note such as `Author:,Ann`. One stray cell must never
// make it so, since the rows above a header are dropped.
bool takes_over(CsvRows rows, std::size_t chosen, std::size_t later) {
  const CsvRow& note = rows[chosen];
  const CsvRow& row = rows[later];
  const bool follows_a_gap = rows[later - 1].number + 1 < row.number;
  const bool is_wider = filled_cells(row) > filled_cells(note);
  if (has_numbers(row)) {
    const bool has_corner = row[0].empty();
    if (!follows_a_gap && !has_corner) return false;
  } else if (has_key_column(row) && (is_wider || follows_a_gap || note[0].ends_with(':'))) {
    return true;
  }
  const auto needs_it = [&](const CsvRow& below) { return outgrows(below, note); };
  return is_wider && std::ranges::any_of(rows.subspan(later + 1), needs_it);
}

bool may_be_header(const CsvRow& row) {
  const bool is_note = row[0].starts_with('#') && row[0] != "#" && !has_key_column(row);
  return filled_cells(row) > 1 && !is_note;
}

std::size_t find_header(CsvRows rows) {
  rows = rows.first(std::min(rows.size(), limits::header_search));
  std::size_t chosen = std::ranges::find_if(rows, may_be_header) - rows.begin();
  if (chosen == rows.size()) {
    const auto single_column = std::ranges::find_if(rows, has_key_column);
    return single_column == rows.end() ? 0 : single_column - rows.begin();
  }
  // The header of a chart with one column of values and an empty corner.
  if (chosen > 0 && rows[chosen - 1][0].empty() && has_numbers(rows[chosen]) &&
      !outgrows(rows[chosen], rows[chosen - 1]))
    return chosen - 1;
  const auto is_certain = [&](const CsvRow& row) { return has_key_column(row) && !has_numbers(row); };
  for (std::size_t later = chosen + 1; later < rows.size() && !is_certain(rows[chosen]); ++later) {
    if (may_be_header(rows[later]) && takes_over(rows, chosen, later)) chosen = later;
  }
  return chosen;
}

SheetLayout layout_with(std::string_view text, char separator) {
  SheetLayout layout{.csv = split_csv(text, separator), .separator = separator};
  layout.header = find_header(layout.csv.rows);
  return layout;
}

// The right separator gives a header that can be trusted, the most rows that fit under it, and the most columns. Only
// the first rows count, so that a fault further down is reported and not taken for a sign of another separator.
auto merit_of(const SheetLayout& layout) {
  const CsvRows rows = CsvRows(layout.csv.rows).first(std::min(layout.csv.rows.size(), limits::header_search));
  if (rows.empty()) return std::tuple<bool, std::ptrdiff_t, std::ptrdiff_t>();
  const CsvRow& header = rows[layout.header];
  const auto fits = [&](const CsvRow& row) { return row.cells.size() > 1 && !outgrows(row, header); };
  const bool is_trusted = header.cells.size() > 1 && has_key_column(header);
  return std::tuple(is_trusted, std::ranges::count_if(rows.subspan(layout.header), fits), filled_cells(header));
}

// Excel obeys a first line of `sep=;`, and does not count it as a row.
std::optional<char> take_stated_separator(std::string_view& text) {
  std::string_view line = text.substr(0, text.find('\n'));
  const std::size_t length = line.size();
  if (line.starts_with('"')) line.remove_prefix(1);
  if (line.size() < 5 || loose_name(line.substr(0, 4)) != "sep=" || line[4] == '"' || (line[4] & 0x80) != 0) return {};
  text.remove_prefix(std::min(length + 1, text.size()));
  return line[4];
}

}  // namespace

SheetLayout find_layout(std::string_view text) {
  if (const std::optional<char> separator = take_stated_separator(text)) {
    SheetLayout layout = layout_with(text, *separator);
    layout.is_separator_stated = true;
    return layout;
  }
  // In a tie the earlier wins, as the less likely to stand within a cell.
  std::optional<SheetLayout> best;
  for (const char separator : {'\t', ';', ','}) {
    if (text.find(separator) == std::string_view::npos) continue;
    SheetLayout layout = layout_with(text, separator);
    if (!best || merit_of(layout) > merit_of(*best)) best = std::move(layout);
  }
  return best ? std::move(*best) : layout_with(text, ',');
}

bool is_comment(const CsvRow& row) {
  return row[0].starts_with("# ") || (row[0].starts_with('#') && row.cells.size() == 1);
}

}  // namespace fray::content
