// Generated from protocol/wire.schema.json by ./dev generate. Do not edit.
// clang-format off
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "fray/protocol/error_codes.hpp"
#include "fray/protocol/events.hpp"
#include "fray/protocol/lobby.hpp"
#include "fray/protocol/state.hpp"

// The answers to requests, and the messages that carry a battle.
namespace fray::protocol {

namespace message {

// A request was accepted. Which fields it has depends on the request.
struct Ok {
  static constexpr std::string_view type = "ok";
  std::optional<std::int64_t> id;
  std::string player;
  std::string token;
  std::string match;
  std::optional<int> seat;
  std::int64_t next_seq = 0;
  bool duplicate = false;
  std::vector<ScenarioInfo> scenarios;
  std::vector<MatchInfo> matches;
  // A part of a download.
  std::string text;
  // Asks for the next page or part, when sent as `after`. The last has none.
  std::string next;
  int protocol = 0;
  std::int64_t heartbeat_ms = 0;
  std::string seat_code;
  std::optional<Preview> preview;
  std::vector<Preview> previews;
  std::vector<Threat> threats;
  // The `threats` were too much work, and the furthest enemies are left out.
  bool partial = false;
};

// A request was refused.
struct Refused {
  static constexpr std::string_view type = "error";
  std::optional<std::int64_t> id;
  std::string code;
  std::string message;
};

// Replaces all that you knew. One may come unasked.
struct Snapshot {
  static constexpr std::string_view type = "snapshot";
  std::string match;
  std::int64_t rev = 0;
  std::vector<Player> players;
  State state;
  bool paused = false;
  std::string rematch;
  // The fields of a `clock` message, without `match`.
  std::optional<Clock> clock;
  std::vector<int> rematch_seats;
  std::vector<Player> expected;
  // The latest lines that you may read, oldest first, whether or not you have heard them.
  std::vector<ChatLine> chat;
};

// All that one command, bot or clock caused, up to the next choice. Only a very long run is split.
struct Update {
  static constexpr std::string_view type = "update";
  std::string match;
  std::int64_t rev = 0;
  // Only when the match starts.
  std::vector<Player> players;
  std::vector<Event> events;
};

}  // namespace message

using Message = std::variant<message::Ok, message::Refused, message::Snapshot, message::Update, Notice>;

}  // namespace fray::protocol
