// Generated from protocol/wire.schema.json by ./dev generate. Do not edit.
// clang-format off
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace fray::protocol {

// `[x, y]`, with north towards y = 0.
using Cell = std::array<int, 2>;

// Cells side by side: `[x, y, length]`.
using Run = std::array<int, 3>;

// What an actor does; see Actions. A client can send back a legal one whose `kind` it does not know.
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
  // In `legal`, the cells of which the command must name one as `at`.
  std::vector<Run> cells;
  // The zone in which the `item` lies, if not the bag.
  std::optional<std::string> zone;
  // Its place there, from 0. Without it, the first of that name is meant.
  std::optional<int> index;
  // A zone, or `bag`.
  std::optional<std::string> into;

  friend bool operator==(const Action&, const Action&) = default;
};

}  // namespace fray::protocol
