#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fray/engine/model/definition.hpp"
#include "fray/engine/model/geometry.hpp"

namespace fray::engine {

struct Ability;
struct ActorKind;
struct ObjectKind;
class Roller;

// What can be spawned, or drawn from a table.
enum class Sort : std::uint8_t { actor, object, item };
constexpr auto names_of(Sort) { return name_list("actor", "object", "item"); }

struct TableCell {
  // As typed, without blanks at its ends. For a whole number, its plain digits.
  std::string text;
  // If it is a number.
  std::optional<std::int64_t> millionths;
};

// What a row of a weighted table names: the one of these that is of the table's sort.
struct TableEntry {
  Size size() const;

  const ActorKind* actor = nullptr;
  const ObjectKind* object = nullptr;
  const Ability* item = nullptr;
};

// The odds of a weighted table on a run of floors, which lasts until the next band's.
struct TableBand {
  int first_floor = 0;
  // For each entry, the sum of the weights up to and with its own. One that does not fit these floors adds 0.
  std::vector<int> running_weights;
  // Covers every entry that can be drawn here.
  Size footprint;
};

// A look-up: a type chart, or monsters and loot by depth.
struct Table : Definition {
  // Null for an unknown row or column, and for an empty cell.
  const TableCell* find(std::string_view row, std::string_view column) const;
  // Call it once the places are filled in.
  void forgive_case();

  // Null if nothing can be drawn on that floor.
  const TableBand* band_for(int floor) const;

  std::vector<std::string> columns;
  // Each has a cell for every column.
  std::vector<std::vector<TableCell>> rows;
  Catalog<std::size_t> column_places;
  // By the text of their first cells.
  Catalog<std::size_t> row_places;
  // The same by their names in small letters, for a name that is not found as it is.
  Catalog<std::size_t> small_column_places;
  Catalog<std::size_t> small_row_places;
  // For what `find` does not.
  TableCell otherwise{"0", 0};

  // The rest is only for a table that can be drawn from.
  std::optional<Sort> sort;
  // One for each row.
  std::vector<TableEntry> entries;
  // In the order of their floors.
  std::vector<TableBand> bands;
  // One of its items that cannot be carried, if it has any.
  const Ability* instant_item = nullptr;
};

// Takes one roll and a binary search. Null, with no roll, if nothing fits the floor.
const TableEntry* draw_from(const Table& table, int floor, Roller& roller);

}  // namespace fray::engine
