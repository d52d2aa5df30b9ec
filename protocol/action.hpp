#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace fray::protocol {

using Cell = std::array<int, 2>;
// Cells side by side: x, y and how many.
using Run = std::array<int, 3>;

// Kinds and directions are text, so that a client can pass on a legal action that is newer than itself.
struct Action {
  std::string kind;
  std::optional<std::string> dir;
  std::optional<int> slot;
  std::optional<std::string> item;
  std::optional<int> actor;
  std::optional<int> target;
  std::optional<Cell> at;
  std::optional<int> option;
  std::optional<std::vector<int>> slots;
  std::optional<std::string> aim;
  // In a list of legal actions: the cells, of which the command must name one as `at`.
  std::vector<Run> cells;

  friend bool operator==(const Action&, const Action&) = default;
};

}  // namespace fray::protocol
