#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// The requests that watch a recording or a finished match. Step 0 is the state before any input, and an empty `team`
// is the full view.
namespace fray::protocol::request {

struct Watch {
  static constexpr std::string_view type = "watch";
  // May be left out for the server of `fray replay watch`.
  std::optional<std::string> match;
  std::optional<std::int64_t> step;
  std::optional<std::string> team;
};

// What is left out stays as it is.
struct Seek {
  static constexpr std::string_view type = "seek";
  std::optional<std::int64_t> step;
  std::optional<std::string> team;
};

struct Step {
  static constexpr std::string_view type = "step";
  std::optional<int> count;
  std::optional<std::int64_t> until_tick;
};

struct Fork {
  static constexpr std::string_view type = "fork";
  std::optional<int> seat;
  std::optional<bool> bots;
};

}  // namespace fray::protocol::request
