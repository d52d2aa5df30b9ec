#include "fray/content/sheet.hpp"

#include <set>

#include <fmt/format.h>

#include "fray/content/limits.hpp"
#include "fray/content/sheet_layout.hpp"
#include "fray/support/text.hpp"

namespace fray::content {
namespace {

// A, B, ..., Z, AA
std::string letters_of(std::size_t column) {
  std::string letters;
  for (++column; column > 0; column = (column - 1) / 26)
    letters.insert(0, 1, static_cast<char>('A' + ((column - 1) % 26)));
  return letters;
}

std::string place_under(std::string_view header, std::string_view letters, int row) {
  return fmt::format("row {}, column {}", row, header.empty() ? std::string(letters) : quote(header));
}

// Cuts a file down to its table.
class SheetTrimmer {
 public:
  SheetTrimmer(SheetLayout layout, Sheet& sheet) : layout_(std::move(layout)), sheet_(sheet) {}

  void trim() {
    std::vector<CsvRow>& rows = layout_.csv.rows;
    if (!rows.empty()) header_ = rows[layout_.header];
    if (const auto& fault = layout_.csv.fault) return fail(fault->row, fault->column, fault->message);
    if (rows.empty())
      return sheet_.problems->add({sheet_.file, "", "this file is empty; a table starts with a header"});
    rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(layout_.header) + 1);
    std::erase_if(rows,
                  [&](const CsvRow& row) { return row.cells == header_.cells || (is_comment(row) && !is_note(0)); });
    if (rows.size() > limits::sheet_rows) {
      return fail(rows[limits::sheet_rows].number, 0, fmt::format("a table has at most {} rows", limits::sheet_rows));
    }
    choose_columns();
    sheet_.header = kept_of(header_);
    for (std::string& name : sheet_.header.cells) name = on_one_line(name);
    for (CsvRow& row : rows) {
      if (CsvRow kept = kept_of(std::move(row)); !kept.cells.empty()) sheet_.rows.push_back(std::move(kept));
    }
    if (sheet_.rows.empty() && !columns_.empty()) fail(header_.number, 0, "this is the header, and no rows follow it");
  }

 private:
  bool is_note(std::size_t column) const { return header_[column].starts_with('#'); }

  void fail(int row, std::size_t column, std::string message) const {
    const std::string header = row > header_.number ? on_one_line(header_[column]) : "";
    sheet_.problems->add({sheet_.file, place_under(header, letters_of(column), row), std::move(message)});
  }

  // For each column, the first row with a cell in it.
  std::vector<const CsvRow*> first_uses() const {
    std::vector<const CsvRow*> uses(limits::sheet_columns);
    for (const CsvRow& row : layout_.csv.rows) {
      for (std::size_t column = 0; column < row.cells.size(); ++column) {
        if (uses[column] == nullptr && !row[column].empty()) uses[column] = &row;
      }
    }
    return uses;
  }

  void choose_columns() {
    const std::vector<const CsvRow*> uses = first_uses();
    std::set<std::string> names;
    for (std::size_t column = 0; column < uses.size(); ++column) {
      const std::string name = on_one_line(header_[column]);
      if (is_note(column) || (name.empty() && uses[column] == nullptr)) continue;
      if (name.empty() && !columns_.empty()) {
        fail(uses[column]->number, column,
             fmt::format(R"({} has no header above it in row {}; add one, or "#" for a column of notes)",
                         quote((*uses[column])[column]), header_.number));
      } else if (name.size() > limits::header_bytes || has_control_characters(name)) {
        fail(header_.number, column,
             fmt::format("a header has at most {} bytes, and no control characters", limits::header_bytes));
      } else if (!names.insert(name).second) {
        fail(header_.number, column, fmt::format("another column has the header {}", quote(name)));
      }
      columns_.push_back(column);
    }
    if (columns_.empty())
      return fail(header_.number, 0, R"(every header starts with "#", so the table has only notes)");
    sheet_.first_letters = letters_of(columns_.front());
  }

  CsvRow kept_of(CsvRow row) const {
    CsvRow kept{.number = row.number};
    for (std::size_t place = 0; place < columns_.size() && columns_[place] < row.cells.size(); ++place) {
      if (row[columns_[place]].empty()) continue;
      kept.cells.resize(place);
      kept.cells.push_back(std::move(row.cells[columns_[place]]));
    }
    return kept;
  }

  SheetLayout layout_;
  Sheet& sheet_;
  CsvRow header_;
  // The file's columns that the sheet keeps.
  std::vector<std::size_t> columns_;
};

// Unknown also if its numbers disagree.
DecimalMark find_mark(const Sheet& sheet) {
  std::set<DecimalMark> marks;
  for (const CsvRow& row : sheet.rows) {
    for (const std::string& cell : row.cells) marks.insert(mark_shown_by(cell));
  }
  marks.erase(DecimalMark::unknown);
  return marks.size() == 1 ? *marks.begin() : DecimalMark::unknown;
}

void check_formulas(const Sheet& sheet) {
  for (const CsvRow& row : sheet.rows) {
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      if (!is_failed_formula(row[column])) continue;
      sheet.fail(row.number, column,
                 fmt::format("the spreadsheet's formula failed with {}; mend it there", row[column]));
    }
  }
}

std::shared_ptr<const Sheet> read_sheet(const std::string& file, std::string_view text, Problems& problems) {
  const std::size_t before = problems.count();
  auto sheet = std::make_shared<Sheet>(Sheet{.file = file, .problems = &problems});
  SheetTrimmer(find_layout(text), *sheet).trim();
  if (problems.count() > before) return nullptr;
  sheet->mark = find_mark(*sheet);
  check_formulas(*sheet);
  return problems.count() > before ? nullptr : sheet;
}

bool is_workbook(std::string_view path) {
  const std::string loose = loose_name(path);
  return std::ranges::any_of(engine::name_list(".xlsx", ".xls", ".ods", ".numbers"),
                             [&](std::string_view ending) { return loose.ends_with(ending); });
}

}  // namespace

std::optional<std::size_t> Sheet::find_column(std::string_view loose) const {
  const auto found = std::ranges::find(header.cells, loose, loose_name);
  return found == header.cells.end() ? std::nullopt : std::optional<std::size_t>(found - header.cells.begin());
}

std::string Sheet::place(int row, std::size_t column) const { return place_under(header[column], first_letters, row); }

void Sheet::fail(int row, std::size_t column, std::string message) const {
  problems->add({file, place(row, column), std::move(message)});
}

std::optional<CellNumber> Sheet::number_at(const CsvRow& row, std::size_t column) const {
  try {
    return number_in(row[column], mark);
  } catch (const BadCell& fault) {
    fail(row.number, column, fault.what());
    // It stands in, so that the cell is not blamed again.
    return CellNumber{one_in_millionths};
  }
}

std::shared_ptr<const Sheet> Sheets::open(const Node& name) {
  const std::optional<std::string> path = sources_.locate(name);
  if (!path) return nullptr;
  if (is_workbook(*path)) {
    name.fail(fmt::format("{} is a workbook; save its sheet as CSV in UTF-8, and name that file", quote(*path)));
    return nullptr;
  }
  const auto [entry, is_new] = opened_.try_emplace(*path);
  const std::string* text = is_new ? sources_.text(name, *path) : nullptr;
  if (text != nullptr) entry->second = read_sheet(sources_.label(*path), *text, sources_.problems());
  return entry->second;
}

void Sheets::count_cells(const Node& name, std::size_t cells) {
  cells_ += cells;
  if (cells_ <= limits::sheet_cells) return;
  name.fail(fmt::format("a pack's tables hold at most {} cells", limits::sheet_cells));
  sources_.problems().throw_if_any();
}

}  // namespace fray::content
