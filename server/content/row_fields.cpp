#include "fray/content/row_fields.hpp"

#include <fmt/format.h>

#include "fray/content/limits.hpp"
#include "fray/support/text.hpp"

namespace fray::content {
namespace {

// For an actor, a header that is the bare name of one of these sections' entries means the field `SECTION.NAME`.
constexpr auto sections_of_bare_names = engine::name_list("stats", "resources", "variables");

// Fields whose keys are the pack's own names, and the section that defines those.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> keyed_fields{{{"stats", "stats"},
                                                                                     {"resources", "resources"},
                                                                                     {"price", "resources"},
                                                                                     {"items", "items"},
                                                                                     {"variables", "variables"},
                                                                                     {"zones", "zones"}}};

// Whatever lies within these is the author's, and stays as typed.
constexpr auto free_fields = engine::name_list("meta", "args");

std::vector<std::string_view> parts_of_header(std::string_view header) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= header.size();) {
    const std::size_t end = std::min(header.find('.', start), header.size());
    parts.push_back(without_blanks(header.substr(start, end - start)));
    start = end + 1;
  }
  return parts;
}

std::optional<int> list_place_in(std::string_view part) {
  if (part.size() > 6 || part.find_first_not_of("0123456789") != std::string_view::npos) return {};
  return std::stoi(std::string(part));
}

class HeaderReader {
 public:
  HeaderReader(std::string_view section, const DefinedNames& names) : section_(section), names_(names) {}

  // Throws BadCell.
  RowField read(std::string_view header) const {
    if (std::optional<RowField> field = read_bare_name(header)) return *field;
    // A leading dot says that it is no bare name.
    if (header.starts_with('.')) header.remove_prefix(1);
    const std::vector<std::string_view> parts = parts_of_header(header);
    if (parts.size() > limits::header_parts || std::ranges::find(parts, "") != parts.end()) {
      throw BadCell(
          fmt::format(R"(a header is a field such as "hp", or up to {} joined by dots, as in "stats.strength")",
                      limits::header_parts));
    }
    RowField field;
    bool is_free = false;
    std::string parent;
    for (const std::string_view part : parts) {
      const auto* keyed = std::ranges::find(keyed_fields, parent, [](const auto& entry) { return entry.first; });
      const std::optional<int> place = field.path.empty() ? std::nullopt : list_place_in(part);
      field.ends_in_own_name = is_free || keyed != keyed_fields.end();
      parent = field.ends_in_own_name ? "" : loose_name(part);
      if (keyed != keyed_fields.end()) {
        field.path.emplace_back(names_.find(keyed->second, part).value_or(std::string(part)));
      } else if (place) {
        field.path.emplace_back(*place);
      } else {
        field.path.emplace_back(is_free ? std::string(part) : parent);
      }
      is_free = is_free || std::ranges::find(free_fields, parent) != free_fields.end();
    }
    return field;
  }

 private:
  std::optional<RowField> read_bare_name(std::string_view header) const {
    if (section_ != "actors") return {};
    std::optional<RowField> field;
    for (const std::string_view section : sections_of_bare_names) {
      const std::optional<std::string> name = names_.find(section, header);
      if (!name) continue;
      if (field) {
        const std::string& other = std::get<std::string>(field->path.front());
        throw BadCell(fmt::format("the pack has this name among its {} and its {}; write {} or {}", other, section,
                                  quote(other + "." + *name), quote(fmt::format("{}.{}", section, *name))));
      }
      field = {.path = {std::string(section), *name}, .ends_in_own_name = true};
    }
    return field;
  }

  std::string_view section_;
  const DefinedNames& names_;
};

}  // namespace

void DefinedNames::add(const std::string& section, const std::string& name) {
  names_[section][loose_name(name)].insert(name);
}

std::optional<std::string> DefinedNames::find(std::string_view section, std::string_view typed) const {
  const auto* names = engine::find_named(names_, section);
  const auto* spellings = names != nullptr ? engine::find_named(*names, loose_name(typed)) : nullptr;
  if (spellings == nullptr) return {};
  if (spellings->size() == 1) return *spellings->begin();
  return spellings->contains(typed) ? std::optional<std::string>(typed) : std::nullopt;
}

std::vector<RowField> read_row_fields(const Sheet& sheet, std::size_t name_column, std::string_view section,
                                      const DefinedNames& names) {
  std::map<std::vector<FieldStep>, RowField> by_path;
  for (std::size_t column = 0; column < sheet.header.cells.size(); ++column) {
    // A first column without a header holds the rows' numbers, as some programs add them.
    if (column == name_column || sheet.header[column].empty()) continue;
    try {
      RowField field = HeaderReader(section, names).read(sheet.header[column]);
      field.column = column;
      const auto [first, is_new] = by_path.emplace(field.path, field);
      if (!is_new)
        throw BadCell(fmt::format("the column {} is the same field", quote(sheet.header[first->second.column])));
    } catch (const BadCell& fault) {
      sheet.fail(sheet.header.number, column, fault.what());
    }
  }
  std::vector<RowField> fields;
  fields.reserve(by_path.size());
  for (auto& [path, field] : by_path) fields.push_back(std::move(field));
  return fields;
}

}  // namespace fray::content
