// Generated from protocol/wire.schema.json by ./dev generate. Do not edit.
// clang-format off
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "fray/protocol/action.hpp"

// What a server sends beside a battle's state and events.
namespace fray::protocol {

// An entry of a scenario's `classes`.
struct ClassInfo {
  std::string name;
  std::string title;
  std::string description;
};

// An entry of `scenarios`.
struct ScenarioInfo {
  std::string name;
  std::string title;
  std::string description;
  int seats = 0;
  int min_seats = 0;
  bool late_join = false;
  std::vector<ClassInfo> classes;
  std::string pack_title;
};

// An entry of `players`.
struct Player {
  int seat = 0;
  std::string name;
};

// An entry of `matches`.
struct MatchInfo {
  std::string match;
  std::string scenario;
  std::string title;
  std::string status;
  int seats = 0;
  // How many a newcomer could take.
  int free_seats = 0;
  std::vector<Player> players;
  std::string created;
  // This and the rest come with `mine`.
  std::string changed;
  std::optional<int> seat;
  bool your_turn = false;
  std::vector<int> turns;
  std::string deadline;
  bool paused = false;
  std::string result;
  std::string winner;
  std::string reason;
};

// An entry of a snapshot's `chat`.
struct ChatLine {
  int seat = 0;
  std::string name;
  std::string text;
  bool team = false;
  std::string time;
};

namespace message {

// Someone took or freed a seat, paused, resumed or asked for a rematch.
struct Lobby {
  static constexpr std::string_view type = "lobby";
  std::string match;
  std::vector<Player> players;
  bool paused = false;
  // The code of the match that follows this one. Only players are told it.
  std::string rematch;
  // Those whose players have asked for it.
  std::vector<int> rematch_seats;
  // In a rematch, the players who have yet to take their seats.
  std::vector<Player> expected;
};

// The seats that are connected, and how many watch. Only after a hello with `"presence":true`.
struct Presence {
  static constexpr std::string_view type = "presence";
  std::string match;
  std::vector<int> connected;
  int spectators = 0;
};

// The time that a seat has left for the open turn. Under fog only that seat's team is told.
struct Clock {
  static constexpr std::string_view type = "clock";
  std::string match;

  // Of the open turn:
  int seat = 0;
  std::int64_t turn_ms = 0;
  // Runs once `turn_ms` is gone.
  std::int64_t bank_ms = 0;
  bool running = false;
  // Under loose turns, nobody waits for that seat any more.
  bool over = false;
};

// Someone's words. Draw names and chat as plain text.
struct Chat {
  static constexpr std::string_view type = "chat";
  std::string match;
  // A spectator has none.
  std::optional<int> seat;
  std::string name;
  std::string text;
  bool team = false;
};

// A newer connection has your seat, also by its code, or a `leave` that got `unavailable` freed it after all. You now
// follow no match.
struct Displaced {
  static constexpr std::string_view type = "displaced";
  std::string match;
};

// Your place in a recording.
struct Playback {
  static constexpr std::string_view type = "playback";
  std::string match;
  std::int64_t step = 0;
  std::int64_t steps = 0;
  std::int64_t tick = 0;
  // Whose view it is, among `teams`. Empty for the full one.
  std::string team;
  std::vector<std::string> teams;
  // Why the recording ends early.
  std::string warning;
  // For an operator: the match goes on, so `step` at the end may find more.
  bool live = false;
};

// A seat of your team is being hurried.
struct Hurry {
  static constexpr std::string_view type = "hurry";
  std::string match;
  int seat = 0;
  // The seat that asked.
  int by = 0;
  // Until a bot stands in.
  std::int64_t left_ms = 0;
  // False during a pause.
  bool running = false;
  // The player is back, a bot stands in, or there is no more need.
  bool over = false;
};

// A seat of your team points at a cell.
struct PingCell {
  static constexpr std::string_view type = "ping_cell";
  std::string match;
  int seat = 0;
  Cell at{};
};

// A turn of yours has opened in a match that you do not follow. Only after a hello with `"turns":true`.
struct YourTurn {
  static constexpr std::string_view type = "your_turn";
  std::string match;
  std::string scenario;
  std::string title;
  int seat = 0;
  // If a clock runs.
  std::string deadline;
};

}  // namespace message

// News of a match that is no part of its battle, and so has no `rev`.
using Notice = std::variant<message::Lobby, message::Presence, message::Clock, message::Chat, message::Displaced,
                            message::Playback, message::Hurry, message::PingCell, message::YourTurn>;

}  // namespace fray::protocol
