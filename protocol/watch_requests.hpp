// Generated from protocol/wire.schema.json by ./dev generate. Do not edit.
// clang-format off
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// The requests that watch a recording. Step 0 is the state before any input, and an empty `team` is the full view.
namespace fray::protocol {

namespace request {

// Opens a finished match, or a recording that the operator loaded, by its code. The server of `fray replay watch` needs
// no `match`. Sends a snapshot.
struct Watch {
  static constexpr std::string_view type = "watch";
  std::optional<std::string> match;
  std::optional<std::int64_t> step;
  std::optional<std::string> team;
};

// Goes to that step, or changes the view, and sends a snapshot. What is left out stays.
struct Seek {
  static constexpr std::string_view type = "seek";
  std::optional<std::int64_t> step;
  std::optional<std::string> team;
};

// Goes on by `count` steps, 1 by default, or until the tick is reached. Sends their updates.
struct Step {
  static constexpr std::string_view type = "step";
  std::optional<int> count;
  std::optional<std::int64_t> until_tick;
};

// Starts a live match from the current step, and joins it.
struct Fork {
  static constexpr std::string_view type = "fork";
  std::optional<int> seat;
  std::optional<bool> bots;
};

}  // namespace request

}  // namespace fray::protocol
