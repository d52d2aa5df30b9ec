#include "fray/simulate/edits/pack_index.hpp"

#include "fray/content/limits.hpp"

namespace fray::simulate {

using content::Node;
using content::Sheet;

PackIndex::PackIndex(const content::Files& files) : sources_(files, "") {
  const Node root = sources_.root();
  add_file(root);
  for (const Node& name : root["include"].items(content::limits::files)) {
    if (const auto path = sources_.locate(name)) add_file(sources_.document(name, *path));
  }
  // Only now are all the names known that a header may use.
  for (const auto& [section, sheet] : listed_) add_rows(section, *sheet);
  open_tables();
}

PackIndex::Home PackIndex::home_of(const std::string& section, const std::string& name) const {
  const auto found = homes_.find({section, name});
  return found == homes_.end() ? Home{"pack.json"} : found->second;
}

const Sheet* PackIndex::table(const std::string& name) const {
  const auto found = tables_.find(name);
  return found == tables_.end() ? nullptr : found->second;
}

void PackIndex::add_file(const Node& file) {
  if (!file.is_object()) return;
  for (const auto& [section, body] : file.value()->items()) {
    nlohmann::json& all = merged_[section];
    if (all.is_null()) all = body;
    if (!body.is_object() || !all.is_object()) continue;
    for (const auto& [name, definition] : body.items()) {
      all[name] = definition;
      homes_[{section, name}] = {file.file()};
      names_.add(section, name);
    }
  }
  list_sheets(file);
}

void PackIndex::list_sheets(const Node& file) {
  for (const auto& [section, names] : file["rows"].entries(content::limits::entries)) {
    for (const Node& name : names.is_list() ? names.items(content::limits::files) : std::vector{names}) {
      const Sheet* sheet = sheets_.open(name).get();
      if (sheet == nullptr) continue;
      listed_.emplace_back(section, sheet);
      const std::size_t column = name_column_of(*sheet);
      for (const content::CsvRow& row : sheet->rows) names_.add(section, content::on_one_line(row[column]));
    }
  }
}

void PackIndex::add_rows(const std::string& section, const Sheet& sheet) {
  nlohmann::json& all = merged_[section];
  if (!all.is_object()) all = nlohmann::json::object();
  const std::size_t column = name_column_of(sheet);
  const auto& fields = fields_[&sheet] = read_row_fields(sheet, column, section, names_);
  for (const content::CsvRow& row : sheet.rows) {
    const std::string name = content::on_one_line(row[column]);
    all[name] = read_row(sheet, row, fields).body;
    homes_[{section, name}] = {sheet.file, &sheet, &row, &fields};
  }
}

void PackIndex::open_tables() {
  const Node all(&merged_, "", "", sources_.problems());
  for (const auto& [name, body] : all["tables"].entries(content::limits::definitions))
    tables_[name] = sheets_.open(body.is_object() ? body["file"] : body).get();
}

}  // namespace fray::simulate
