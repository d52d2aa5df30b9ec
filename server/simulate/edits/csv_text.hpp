#pragma once

#include <string>
#include <string_view>

#include "fray/content/sheet_layout.hpp"

namespace fray::simulate {

// Changes cells of a well-formed CSV file, and keeps every other byte.
class CsvText {
 public:
  // `as_read` is the same file as a pack holds it.
  CsvText(std::string& text, std::string_view as_read) : text_(text), layout_(content::find_layout(as_read)) {}

  // Rows count as in a spreadsheet. A header that the file lacks gets a new column at the right.
  void set(int row, std::string_view header, std::string_view cell);

 private:
  std::size_t column_of(std::string_view header);
  void set_cell(int row, std::size_t column, std::string_view cell);
  std::size_t start_of(int row) const;
  std::size_t after_line_end(std::size_t at) const;
  std::size_t after_blanks(std::size_t at) const;
  std::size_t end_of_cell(std::size_t at) const;
  bool is_separator(std::size_t at) const { return at < text_.size() && text_[at] == layout_.separator; }

  std::string& text_;
  content::SheetLayout layout_;
};

}  // namespace fray::simulate
