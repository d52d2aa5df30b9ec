#include "fray/simulate/edits/pack_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "fray/content/limits.hpp"
#include "fray/simulate/edits/cells.hpp"
#include "fray/simulate/edits/csv_text.hpp"
#include "fray/simulate/edits/json_text.hpp"
#include "fray/support/files.hpp"
#include "fray/support/text.hpp"

namespace fray::simulate {
namespace {

using nlohmann::json;

std::vector<std::string_view> keys_of(const json& object) {
  std::vector<std::string_view> names;
  for (auto entry = object.begin(); entry != object.end(); ++entry) names.push_back(entry.key());
  return names;
}

const json& known_part(const json& object, std::string_view what, const std::string& name) {
  if (object.contains(name)) return object[name];
  throw std::invalid_argument(unknown_name(what, name, keys_of(object)));
}

// A slip in a name must not start a new definition. The pack's own reader finds the slips further in.
void check_names(const json& merged, Steps steps) {
  if (steps.size() < 2 || (steps.size() == 2 && !merged.contains(steps[0]))) return;
  const json& section = known_part(merged, "section", steps[0]);
  if (section.is_object() && (steps.size() > 2 || is_near_miss(steps[1], keys_of(section))))
    known_part(section, "name", steps[1]);
}

// For `/tables/NAME/ROW/COLUMN`.
const content::Sheet* table_of(const PackIndex& index, Steps steps) {
  return steps.size() == 4 && steps[0] == "tables" ? index.table(steps[1]) : nullptr;
}

}  // namespace

PackText::PackText(const std::filesystem::path& folder) : folder_(folder), files_(content::load_pack(folder)->files) {
  for (auto& [path, text] : files_) {
    // An image stays as a pack holds it.
    if (std::string bytes = read_file(folder / path, content::limits::pack_bytes); is_utf8(bytes))
      text = std::move(bytes);
  }
}

PackText PackText::with(std::span<const Change> changes) const {
  PackText changed = *this;
  for (const Change& change : changes) {
    try {
      changed.set(change);
    } catch (const std::invalid_argument& fault) {
      throw std::invalid_argument(fmt::format("{}: {}", printable(change.pointer), fault.what()));
    }
  }
  return changed;
}

void PackText::set(const Change& change) {
  changes_.push_back(change);
  const std::vector<std::string> steps = steps_of(change.pointer);
  const PackIndex index(files_);
  check_names(index.merged(), steps);
  if (const content::Sheet* table = table_of(index, steps)) {
    const TableCell cell = find_cell(*table, steps[2], steps[3]);
    CsvText(files_.at(table->file), index.text_of(table->file))
        .set(cell.row->number, table->header[cell.column], as_cell(*table, change.value));
    return;
  }
  const PackIndex::Home home = index.home_of(steps[0], steps.size() > 1 ? steps[1] : "");
  if (home.sheet == nullptr) return set_in_json(files_.at(home.file), steps, change.value);
  CsvText text(files_.at(home.file), index.text_of(home.file));
  for (const auto& [row, header, cell] : change_row(index, steps, change.value)) text.set(row, header, cell);
}

std::optional<std::string> PackText::written_at(const std::string& pointer) const {
  const std::vector<std::string> steps = steps_of(pointer);
  const PackIndex index(files_);
  std::string value = "null";
  if (const content::Sheet* table = table_of(index, steps)) {
    value = value_of(*table, find_cell(*table, steps[2], steps[3]));
  } else if (const json::json_pointer place(pointer); index.merged().contains(place)) {
    value = index.merged().at(place).dump();
  }
  return value == "null" ? std::nullopt : std::optional(value);
}

std::shared_ptr<const content::Pack> PackText::load() const {
  try {
    return load_sources(content::Sources::in_place_of(files_, folder_));
  } catch (const content::InvalidPack& invalid) {
    std::vector<std::string> texts;
    std::ranges::transform(changes_, std::back_inserter(texts), [](const Change& it) { return printable(it.text()); });
    throw std::invalid_argument(
        fmt::format("with {}, the pack is not valid:\n{}", fmt::join(texts, " and "), invalid.what()));
  }
}

}  // namespace fray::simulate
