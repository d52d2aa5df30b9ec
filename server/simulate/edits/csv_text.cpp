#include "fray/simulate/edits/csv_text.hpp"

#include <algorithm>

#include "fray/content/cells.hpp"
#include "fray/support/files.hpp"

namespace fray::simulate {

void CsvText::set(int row, std::string_view header, std::string_view cell) { set_cell(row, column_of(header), cell); }

std::size_t CsvText::column_of(std::string_view header) {
  const std::vector<std::string> names = layout_.csv.rows.at(layout_.header).cells;
  const auto found = std::ranges::find(names, header, content::on_one_line);
  if (found != names.end()) return found - names.begin();
  // A header that is repeated further down is ignored only while it is the same.
  for (content::CsvRow& row : layout_.csv.rows) {
    if (row.cells != names) continue;
    set_cell(row.number, names.size(), header);
    row.cells.emplace_back(header);
  }
  return names.size();
}

void CsvText::set_cell(int row, std::size_t column, std::string_view cell) {
  std::size_t start = start_of(row);
  for (; column > 0; --column) {
    const std::size_t end = end_of_cell(start);
    if (!is_separator(end)) text_.insert(end, 1, layout_.separator);
    start = end + 1;
  }
  start = after_blanks(start);
  std::size_t end = end_of_cell(start);
  while (end > start && text_[end - 1] == ' ') --end;
  const bool was_quoted = end > start && text_[start] == '"';
  std::string written(cell);
  if (was_quoted || cell.find_first_of(std::string("\"\r\n") + layout_.separator) != std::string_view::npos) {
    written = '"';
    for (const char letter : cell) written.append(letter == '"' ? 2 : 1, letter);
    written += '"';
  }
  text_.replace(start, end - start, written);
}

std::size_t CsvText::start_of(int row) const {
  std::size_t at = text_.size() - without_byte_order_mark(text_).size();
  if (layout_.is_separator_stated) at = after_line_end(text_.find_first_of("\r\n", at));
  for (; row > 1; --row) {
    at = end_of_cell(at);
    while (is_separator(at)) at = end_of_cell(at + 1);
    at = after_line_end(at);
  }
  return at;
}

std::size_t CsvText::after_line_end(std::size_t at) const { return at + (text_.compare(at, 2, "\r\n") == 0 ? 2 : 1); }

std::size_t CsvText::after_blanks(std::size_t at) const {
  while (at < text_.size() && (text_[at] == ' ' || text_[at] == '\t') && !is_separator(at)) ++at;
  return at;
}

std::size_t CsvText::end_of_cell(std::size_t at) const {
  at = after_blanks(at);
  // A doubled quote closes the cell and opens it again.
  while (at < text_.size() && text_[at] == '"') at = std::min(text_.find('"', at + 1), text_.size() - 1) + 1;
  return std::min(text_.find_first_of(std::string("\r\n") + layout_.separator, at), text_.size());
}

}  // namespace fray::simulate
