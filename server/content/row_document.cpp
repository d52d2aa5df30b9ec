#include "fray/content/row_document.hpp"

#include <fmt/format.h>

#include "fray/support/text.hpp"

namespace fray::content {
namespace {

using nlohmann::json;

// Their cells are names, separated by commas, semicolons or line breaks.
constexpr auto name_list_fields = engine::name_list("skills", "traits", "tags", "classes");
// Their cells are text, even if they look like a number or like JSON.
constexpr auto text_fields = engine::name_list("title", "description", "glyph");

bool is_among(const RowField& field, std::span<const std::string_view> names) {
  const auto* last = std::get_if<std::string>(&field.path.back());
  return last != nullptr && !field.ends_in_own_name && std::ranges::find(names, *last) != names.end();
}

json names_in(std::string_view cell) {
  json names = json::array();
  while (!cell.empty()) {
    const std::size_t end = std::min(cell.find_first_of(",;\n"), cell.size());
    if (const std::string_view name = without_blanks(cell.substr(0, end)); !name.empty()) names.push_back(name);
    cell.remove_prefix(std::min(end + 1, cell.size()));
  }
  return names;
}

json as_json(const CellNumber& number) {
  if (number.is_percentage) return number.digits() + "%";
  return json::parse(number.digits());
}

class RowReader {
 public:
  RowReader(const Sheet& sheet, const CsvRow& row) : sheet_(sheet), row_(row) {}

  RowDocument read(const std::vector<RowField>& fields) {
    for (const RowField& field : fields) {
      if (row_[field.column].empty()) continue;
      put(field);
      previous_ = &field;
    }
    return std::move(document_);
  }

 private:
  void put(const RowField& field) {
    json* value = &document_.body;
    std::string pointer;
    for (std::size_t depth = 0; depth < field.path.size(); ++depth) {
      const auto* key = std::get_if<std::string>(&field.path[depth]);
      if (!value->is_null() && (key != nullptr ? !value->is_object() : !value->is_array())) return fail_as_clash(field);
      // A list closes up over the entries that a row leaves empty.
      if (key == nullptr && !continues_entry(field, depth)) value->push_back(nullptr);
      pointer = pointer_to(pointer, key != nullptr ? *key : std::to_string(value->size() - 1));
      value = key != nullptr ? &(*value)[*key] : &value->back();
    }
    if (!value->is_null()) return fail_as_clash(field);
    *value = value_in(field);
    document_.columns.emplace_back(std::move(pointer), field.column);
  }

  // Fields come in the order of their paths, so those of one entry follow each other.
  bool continues_entry(const RowField& field, std::size_t depth) const {
    return previous_ != nullptr && previous_->path.size() > depth &&
           std::ranges::equal(std::span(field.path).first(depth + 1), std::span(previous_->path).first(depth + 1));
  }

  void fail_as_clash(const RowField& field) const {
    sheet_.fail(row_.number, field.column, "another cell of this row already gives this field; empty one of them");
  }

  json value_in(const RowField& field) const {
    const std::string_view cell = row_[field.column];
    if (is_among(field, text_fields)) return on_one_line(cell);
    if (cell.size() > 1 && (cell.front() == '[' || cell.front() == '{')) return json_in(field.column);
    if (is_among(field, name_list_fields)) return names_in(cell);
    if (const std::optional<bool> flag = flag_in(cell)) return *flag;
    if (const std::optional<CellNumber> number = sheet_.number_at(row_, field.column)) return as_json(*number);
    return on_one_line(cell);
  }

  json json_in(std::size_t column) const {
    Problems own;
    try {
      const std::shared_ptr<const json> value = parse_document(sheet_.file, row_[column], own);
      own.throw_if_any();
      return *value;
    } catch (const InvalidPack& invalid) {
      const Problem& first = invalid.problems().front();
      sheet_.fail(row_.number, column, fmt::format("bad JSON at {}: {}", printable(first.location), first.message));
      return nullptr;
    }
  }

  const Sheet& sheet_;
  const CsvRow& row_;
  RowDocument document_;
  const RowField* previous_ = nullptr;
};

}  // namespace

RowDocument read_row(const Sheet& sheet, const CsvRow& row, const std::vector<RowField>& fields) {
  return RowReader(sheet, row).read(fields);
}

}  // namespace fray::content
