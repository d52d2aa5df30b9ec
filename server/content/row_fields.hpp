#pragma once

#include <set>
#include <variant>

#include "fray/content/sheet.hpp"

// Which field of a definition a column's header means.
namespace fray::content {

// A field's name, or a place in a list.
using FieldStep = std::variant<int, std::string>;

struct RowField {
  std::size_t column = 0;
  std::vector<FieldStep> path;
  // Its last step is a name that the pack chose, such as a stat's, and not one of Fray's fields.
  bool ends_in_own_name = false;
};

// The names that a pack defines, by section.
class DefinedNames {
 public:
  void add(const std::string& section, const std::string& name);
  // As the section spells it: exactly so, or else the only one that differs in case or blanks.
  std::optional<std::string> find(std::string_view section, std::string_view typed) const;

 private:
  // By section, and then by loose name.
  engine::Catalog<engine::Catalog<std::set<std::string, std::less<>>>> names_;
};

inline std::size_t name_column_of(const Sheet& sheet) { return sheet.find_column("name").value_or(0); }

// Of every column but the one with the rows' names, in the order of their paths. It reports bad headers.
std::vector<RowField> read_row_fields(const Sheet& sheet, std::size_t name_column, std::string_view section,
                                      const DefinedNames& names);

}  // namespace fray::content
