#include "fray/engine/model/table.hpp"

#include <algorithm>

#include "fray/engine/model/pack.hpp"

namespace fray::engine {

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
