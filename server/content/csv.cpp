#include "fray/content/csv.hpp"

#include <csv.h>
#include <fmt/format.h>

#include "fray/content/cells.hpp"
#include "fray/content/limits.hpp"

namespace fray::content {
namespace {

class CsvSplitter {
 public:
  explicit CsvSplitter(char separator) {
    csv_init(&parser_, strict);
    csv_set_delim(&parser_, static_cast<unsigned char>(separator));
    // Its buffer grows by this much at a time.
    csv_set_blk_size(&parser_, limits::cell_bytes);
  }
  CsvSplitter(const CsvSplitter&) = delete;
  CsvSplitter& operator=(const CsvSplitter&) = delete;
  ~CsvSplitter() { csv_free(&parser_); }

  Csv split(std::string_view text) {
    while (!text.empty() && !csv_.fault) {
      text.remove_prefix(feed(text, strict));
      if (text.empty()) break;
      // A quote within a plain cell, as in 5" nail, is only a character.
      if (parser_.quoted != 0 || feed(text.substr(0, 1), lenient) == 0) {
        fail(R"(text follows this cell's closing quote; within quotes, write a quote as "")");
      }
      text.remove_prefix(1);
    }
    csv_set_opts(&parser_, strict);
    if (csv_fini(&parser_, on_cell, on_row, this) != 0) fail("this cell opens a quote that is never closed");
    return std::move(csv_);
  }

 private:
  // Empty rows are reported too, since they count in the rows' numbers.
  static constexpr unsigned char lenient = CSV_REPALL_NL;
  static constexpr unsigned char strict = lenient | CSV_STRICT | CSV_STRICT_FINI;

  static void on_cell(void* bytes, std::size_t size, void* self) {
    static_cast<CsvSplitter*>(self)->add_cell({static_cast<const char*>(bytes), size});
  }
  static void on_row(int /*terminator*/, void* self) { static_cast<CsvSplitter*>(self)->end_row(); }

  std::size_t feed(std::string_view text, unsigned char options) {
    csv_set_opts(&parser_, options);
    return csv_parse(&parser_, text.data(), text.size(), on_cell, on_row, this);
  }

  void fail(std::string message) {
    if (!csv_.fault) csv_.fault = {row_.number, column_, std::move(message)};
  }

  void add_cell(std::string_view typed) {
    if (const std::string_view text = without_blanks(typed); !text.empty() && !csv_.fault) keep(text);
    ++column_;
  }

  void keep(std::string_view text) {
    if (column_ >= limits::sheet_columns)
      return fail(fmt::format("a table has at most {} columns", limits::sheet_columns));
    if (text.size() > limits::cell_bytes) {
      return fail(fmt::format("this cell has {} bytes; the limit is {}", text.size(), limits::cell_bytes));
    }
    // The header and its notes come on top, and the rows below them are counted exactly later.
    if (csv_.rows.size() == limits::sheet_rows + limits::header_search) {
      return fail(fmt::format("a table has at most {} rows", limits::sheet_rows));
    }
    cells_ += column_ + 1 - row_.cells.size();
    if (cells_ > limits::sheet_cells)
      return fail(fmt::format("a pack's tables hold at most {} cells", limits::sheet_cells));
    row_.cells.resize(column_);
    row_.cells.emplace_back(text);
  }

  void end_row() {
    const int next = row_.number + 1;
    if (!row_.cells.empty() && !csv_.fault) csv_.rows.push_back(std::move(row_));
    row_ = {.number = next};
    column_ = 0;
  }

  csv_parser parser_{};
  Csv csv_;
  CsvRow row_{.number = 1};
  std::size_t column_ = 0;
  std::size_t cells_ = 0;
};

}  // namespace

Csv split_csv(std::string_view text, char separator) { return CsvSplitter(separator).split(text); }

}  // namespace fray::content
