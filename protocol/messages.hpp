#pragma once

#include "fray/protocol/events.hpp"
#include "fray/protocol/lobby.hpp"

// What a server sends.
namespace fray::protocol {

namespace message {

// Which fields are set depends on the request.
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
  // A part of a recording.
  std::string text;
  // Asks for the next page or part. Empty on the last.
  std::string next;
};

struct Refused {
  static constexpr std::string_view type = "error";
  std::optional<std::int64_t> id;
  std::string code;
  std::string message;
};

struct Snapshot {
  static constexpr std::string_view type = "snapshot";
  std::string match;
  std::int64_t rev = 0;
  std::vector<Player> players;
  State state;
  bool paused = false;
  std::string rematch;
  // Its `match` is left empty.
  std::optional<Clock> clock;
};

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

// Empty for a type that this version does not know; unknown events are left out likewise. Throws on malformed text.
std::optional<Message> parse_message(std::string_view line);

// For logs and tests.
std::string to_json_text(const State& state);

}  // namespace fray::protocol
