#pragma once

#include <span>
#include <vector>

#include "fray/engine/model/geometry.hpp"
#include "fray/engine/model/heap.hpp"

namespace fray::engine {

template <class Value>
class Grid {
 public:
  Grid() = default;
  Grid(Size size, Value fill) : size_(size), values_(static_cast<std::size_t>(size.width) * size.height, fill) {}

  Size size() const { return size_; }
  bool contains(Cell cell) const { return cell.x >= 0 && cell.y >= 0 && cell.x < size_.width && cell.y < size_.height; }

  Value& operator[](Cell cell) { return values_[index(cell)]; }
  const Value& operator[](Cell cell) const { return values_[index(cell)]; }
  // Cells side by side, at least one.
  std::span<const Value> row(Cell first, int length) const {
    return {&(*this)[first], &(*this)[first + Cell{length - 1, 0}] + 1};
  }

  std::size_t bytes() const { return list_bytes(values_); }

 private:
  std::size_t index(Cell cell) const {
    require(contains(cell), "a cell is inside the map");
    return (static_cast<std::size_t>(cell.y) * size_.width) + cell.x;
  }

  Size size_{0, 0};
  std::vector<Value> values_;
};

}  // namespace fray::engine
