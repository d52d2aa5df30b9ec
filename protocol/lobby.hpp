#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// What a server sends beside a battle's state and events.
namespace fray::protocol {

struct ClassInfo {
  std::string name;
  std::string title;
  std::string description;
};

struct ScenarioInfo {
  std::string name;
  std::string title;
  std::string description;
  int seats = 0;
  int min_seats = 0;
  bool late_join = false;
  std::vector<ClassInfo> classes;
};

struct Player {
  int seat = 0;
  std::string name;
};

struct MatchInfo {
  std::string match;
  std::string scenario;
  std::string title;
  std::string status;
  int seats = 0;
  // How many a newcomer could take.
  int free_seats = 0;
  std::vector<Player> players;
};

namespace message {

struct Lobby {
  static constexpr std::string_view type = "lobby";
  std::string match;
  std::vector<Player> players;
  bool paused = false;
  // The match that follows this one, once a player has asked for it.
  std::string rematch;
};

struct Presence {
  static constexpr std::string_view type = "presence";
  std::string match;
  // Seats.
  std::vector<int> connected;
  int spectators = 0;
};

// The time that a seat has left for the open turn. The bank runs once the turn's own time is gone.
struct Clock {
  static constexpr std::string_view type = "clock";
  std::string match;
  int seat = 0;
  std::int64_t turn_ms = 0;
  std::int64_t bank_ms = 0;
  bool running = false;
};

struct Chat {
  static constexpr std::string_view type = "chat";
  std::string match;
  // Empty for a spectator.
  std::optional<int> seat;
  std::string name;
  std::string text;
  bool team = false;
};

// A newer connection has taken the seat, and this one follows no match any more.
struct Displaced {
  static constexpr std::string_view type = "displaced";
  std::string match;
};

// Where a watcher stands in a recording. One comes before the `ok` of each watch, seek and step.
struct Playback {
  static constexpr std::string_view type = "playback";
  std::string match;
  std::int64_t step = 0;
  std::int64_t steps = 0;
  std::int64_t tick = 0;
  // Whose view it is, among `teams`. Empty for the full one.
  std::string team;
  std::vector<std::string> teams;
  // Why the recording ends early, or empty.
  std::string warning;
};

}  // namespace message

// News of a match that is no part of its battle, and so has no `rev`.
using Notice = std::variant<message::Lobby, message::Presence, message::Clock, message::Chat, message::Displaced,
                            message::Playback>;

}  // namespace fray::protocol
