#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// The requests that find, make and arrange matches. docs/protocol.md says what each does.
namespace fray::protocol {

// Text, which a client may also write as a whole number.
struct Seed {
  std::string text;
};

// A JSON object, which the server checks against the scenario.
struct Setup {
  std::string json;
};

struct Timer {
  int turn_ms = 0;
  std::optional<int> bank_ms;
  // "wait" or "bot".
  std::optional<std::string> on_expiry;
};

namespace request {

// `after` is the `next` of the page before.
struct Scenarios {
  static constexpr std::string_view type = "scenarios";
  std::optional<std::string> after;
  std::optional<int> limit;
};

struct Matches {
  static constexpr std::string_view type = "matches";
  std::optional<bool> mine;
  std::optional<std::string> scenario;
  std::optional<std::string> status;
  std::optional<std::string> after;
  std::optional<int> limit;
  // Asks about this one alone, whatever the rest say.
  std::optional<std::string> match;
};

struct Create {
  static constexpr std::string_view type = "create";
  std::string scenario;
  std::optional<Seed> seed;
  std::optional<bool> is_public;
  std::optional<int> bots;
  std::optional<Timer> timer;
  std::optional<int> turn_limit;
  std::optional<bool> pausable;
  std::optional<Setup> setup;
};

struct Join {
  static constexpr std::string_view type = "join";
  std::string match;
  std::optional<std::string> class_name;
  std::optional<int> seat;
  std::optional<std::string> ticket;
};

struct QuickMatch {
  static constexpr std::string_view type = "quick_match";
  std::string scenario;
  std::optional<std::string> class_name;
};

struct Spectate {
  static constexpr std::string_view type = "spectate";
  std::string match;
};

struct ChooseClass {
  static constexpr std::string_view type = "choose_class";
  std::string class_name;
};

struct Start {
  static constexpr std::string_view type = "start";
  std::optional<bool> bots;
};

struct Leave {
  static constexpr std::string_view type = "leave";
};

struct Resign {
  static constexpr std::string_view type = "resign";
};

struct Pause {
  static constexpr std::string_view type = "pause";
};

struct Resume {
  static constexpr std::string_view type = "resume";
};

struct Rematch {
  static constexpr std::string_view type = "rematch";
};

struct Chat {
  static constexpr std::string_view type = "chat";
  std::string text;
  std::optional<bool> team;
};

struct Recording {
  static constexpr std::string_view type = "recording";
  std::optional<std::string> match;
  std::optional<std::string> after;
};

}  // namespace request
}  // namespace fray::protocol
