#include "fray/engine/model/table.hpp"

#include <algorithm>

#include "fray/engine/model/pack.hpp"

namespace fray::engine {
namespace {

// Only A to Z, since the rest differs between releases of Unicode.
std::string in_small_letters(std::string_view name) {
  std::string small(name);
  for (char& letter : small) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  return small;
}

const std::size_t* place_of(std::string_view name, const Catalog<std::size_t>& exact,
                            const Catalog<std::size_t>& small) {
  const std::size_t* place = find_named(exact, name);
  return place != nullptr ? place : find_named(small, in_small_letters(name));
}

}  // namespace

const TableCell* Table::find(std::string_view row, std::string_view column) const {
  const std::size_t* y = place_of(row, row_places, small_row_places);
  const std::size_t* x = place_of(column, column_places, small_column_places);
  return y == nullptr || x == nullptr || rows[*y][*x].text.empty() ? nullptr : &rows[*y][*x];
}

void Table::forgive_case() {
  for (const auto& [key, place] : row_places) small_row_places.emplace(in_small_letters(key), place);
  for (const auto& [key, place] : column_places) small_column_places.emplace(in_small_letters(key), place);
}

Size TableEntry::size() const {
  if (actor != nullptr) return actor->size;
  return object != nullptr ? object->size : Size{};
}

const TableBand* Table::band_for(int floor) const {
  const auto after = std::ranges::upper_bound(bands, floor, {}, &TableBand::first_floor);
  if (after == bands.begin()) return nullptr;
  const TableBand& band = *std::prev(after);
  return band.running_weights.back() > 0 ? &band : nullptr;
}

const TableEntry* draw_from(const Table& table, int floor, Roller& roller) {
  const TableBand* band = table.band_for(floor);
  if (band == nullptr) return nullptr;
  const std::vector<int>& weights = band->running_weights;
  return &table.entries[std::ranges::upper_bound(weights, roller.below(weights.back())) - weights.begin()];
}

}  // namespace fray::engine
