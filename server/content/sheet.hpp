#pragma once

#include <map>
#include <memory>

#include "fray/content/cells.hpp"
#include "fray/content/csv.hpp"
#include "fray/content/sources.hpp"

namespace fray::content {

// A CSV file without its notes and empty parts.
struct Sheet {
  // The first column whose header is that, but for case and blanks.
  std::optional<std::size_t> find_column(std::string_view loose) const;

  // `row 4, column "hp"`
  std::string place(int row, std::size_t column) const;
  void fail(int row, std::size_t column, std::string message) const;
  // Reports a cell that is meant as a number and cannot be read as one.
  std::optional<CellNumber> number_at(const CsvRow& row, std::size_t column) const;

  std::string file;
  // It names every column, except perhaps the first. No row is wider.
  CsvRow header;
  std::vector<CsvRow> rows;
  // The letters that a spreadsheet gives the first column.
  std::string first_letters;
  DecimalMark mark = DecimalMark::unknown;
  Problems* problems = nullptr;
};

// Reads each of a pack's CSV files once.
class Sheets {
 public:
  explicit Sheets(Sources& sources) : sources_(sources) {}

  // The file that `name` gives. Null if it cannot be used, which has been reported.
  std::shared_ptr<const Sheet> open(const Node& name);
  // For what is made of a sheet. Throws InvalidPack when the pack has too many.
  void count_cells(const Node& name, std::size_t cells);

 private:
  Sources& sources_;
  std::map<std::string, std::shared_ptr<const Sheet>> opened_;
  std::size_t cells_ = 0;
};

}  // namespace fray::content
