#include "fray/content/rows.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "fray/content/limits.hpp"
#include "fray/content/row_document.hpp"
#include "fray/support/text.hpp"

namespace fray::content {
namespace {

using nlohmann::json;

// The sums under a spreadsheet's columns would pass for a definition.
void check_for_totals(const Sheet& sheet, std::size_t name_column) {
  constexpr auto words = engine::name_list("Total", "Totals", "TOTAL", "Sum", "SUM", "Average");
  const CsvRow& last = sheet.rows.back();
  if (sheet.rows.size() < 3 || std::ranges::find(words, last[name_column]) == words.end()) return;
  sheet.fail(last.number, name_column,
             R"(this looks like a row of totals; start it with "# " to leave it out, or move it up to keep it)");
}

bool is_within(std::string_view pointer, std::string_view outer) {
  return pointer.starts_with(outer) && (pointer.size() == outer.size() || pointer[outer.size()] == '/');
}

// Finds the row and the column from which a part of a document came.
class RowLocator {
 public:
  RowLocator(std::shared_ptr<const Sheet> sheet, std::vector<RowField> fields)
      : sheet_(std::move(sheet)), fields_(std::move(fields)) {}

  const std::vector<RowField>& fields() const { return fields_; }
  // Null, unless an earlier row has that pointer.
  const CsvRow* add(const std::string& pointer, const CsvRow& row) {
    const auto [first, is_new] = rows_.emplace(pointer, &row);
    return is_new ? nullptr : first->second;
  }

  std::string locate(const std::string& pointer) const {
    if (!pointer.starts_with('/')) return pointer;
    const std::size_t name = pointer.find('/', 1);
    const std::size_t end = name == std::string::npos ? name : pointer.find('/', name + 1);
    const auto row = rows_.find(pointer.substr(0, end));
    if (row == rows_.end()) return "";
    return locate_in_row(*row->second, end == std::string::npos ? "" : pointer.substr(end));
  }

 private:
  std::string locate_in_row(const CsvRow& row, const std::string& pointer) const {
    // The row is read again, rather than keeping a pointer for every cell of every pack.
    Problems unheard;
    const Sheet quiet{.header = sheet_->header, .mark = sheet_->mark, .problems = &unheard};
    const auto columns = pointer.empty() ? RowDocument().columns : read_row(quiet, row, fields_).columns;
    const auto holds_it = [&](const auto& column) { return is_within(pointer, column.first); };
    if (const auto cell = std::find_if(columns.rbegin(), columns.rend(), holds_it); cell != columns.rend()) {
      const std::string inner = pointer.substr(cell->first.size());
      return sheet_->place(row.number, cell->second) + (inner.empty() ? "" : ", at " + inner);
    }
    for (const auto& [start, column] : columns) {
      if (is_within(start, pointer)) return sheet_->place(row.number, column);
    }
    return fmt::format("row {}", row.number);
  }

  std::shared_ptr<const Sheet> sheet_;
  std::vector<RowField> fields_;
  std::map<std::string, const CsvRow*> rows_;
};

}  // namespace

void Rows::note(Fields& file) {
  file.optional("rows");
  files_.push_back(file.object());
}

bool Rows::declare_all(const Declare& declare) {
  for (const Node& file : files_) {
    for (const auto& [section, names] : file["rows"].entries(limits::entries)) {
      // The reader of sections knows which there are.
      const json probe{{section, nullptr}};
      const Node listing = file["rows"].standing_for(probe);
      if (listing.passes([&] { listing.fields(declare); })) {
        open(section, names);
      } else {
        is_whole_ = false;
      }
    }
  }
  if (!listed_.empty()) learn_names();
  std::vector<Node> documents;
  for (const Listed& listed : listed_) {
    is_whole_ = listed.name.passes([&] { documents.push_back(document_of(listed)); }) && is_whole_;
  }
  if (!is_whole_) return false;
  for (const Node& document : documents) document.fields(declare);
  return true;
}

void Rows::open(const std::string& section, const Node& names) {
  for (const Node& name : names.is_list() ? names.items(limits::files) : std::vector{names}) {
    const std::shared_ptr<const Sheet> sheet = sheets_.open(name);
    if (sheet == nullptr) {
      is_whole_ = false;
    } else if (std::ranges::find(listed_, sheet, &Listed::sheet) != listed_.end()) {
      name.fail(fmt::format("{} already gives rows to the pack", quote(*name.raw_text())));
    } else {
      sheets_.count_cells(name, sheet->rows.size());
      listed_.push_back({section, name, sheet});
    }
  }
}

void Rows::learn_names() {
  for (const Node& file : files_) {
    for (const auto& section : file.value()->items()) {
      if (!section.value().is_object()) continue;
      for (const auto& entry : section.value().items()) names_.add(section.key(), entry.key());
    }
  }
  for (const auto& [section, name, sheet] : listed_) {
    const std::size_t column = name_column_of(*sheet);
    for (const CsvRow& row : sheet->rows) names_.add(section, on_one_line(row[column]));
  }
}

Node Rows::document_of(const Listed& listed) {
  const Sheet& sheet = *listed.sheet;
  const std::size_t name_column = name_column_of(sheet);
  const auto locator =
      std::make_shared<RowLocator>(listed.sheet, read_row_fields(sheet, name_column, listed.section, names_));
  for (const RowField& field : locator->fields())
    sheets_.count_cells(listed.name, field.path.size() * sheet.rows.size());

  check_for_totals(sheet, name_column);

  const auto document = std::make_shared<json>(json::object());
  for (const CsvRow& row : sheet.rows) {
    const std::string name = on_one_line(row[name_column]);
    if (name.empty()) {
      sheet.fail(row.number, name_column, "this row needs a name");
    } else if (const CsvRow* first = locator->add(pointer_to(pointer_to("", listed.section), name), row)) {
      sheet.fail(row.number, name_column, fmt::format("{} is already defined in row {}", quote(name), first->number));
    } else {
      (*document)[listed.section][name] = read_row(sheet, row, locator->fields()).body;
    }
  }
  documents_.push_back(document);
  sources_.problems().locate_in(sheet.file, [locator](const std::string& pointer) { return locator->locate(pointer); });
  return Node(document.get(), sheet.file, "", sources_.problems()).as_cells();
}

}  // namespace fray::content
