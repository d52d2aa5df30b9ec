#pragma once

#include "fray/protocol/events.hpp"
#include "fray/protocol/lobby.hpp"

// What a server sends.
namespace fray::protocol {

namespace message {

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
