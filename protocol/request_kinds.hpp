// Generated from protocol/wire.schema.json by ./dev generate. Do not edit.
// clang-format off
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "fray/protocol/action.hpp"
#include "fray/protocol/lobby_requests.hpp"
#include "fray/protocol/watch_requests.hpp"

// The requests of a connection and of play, and `Request`, which holds any request.
namespace fray::protocol {

// The protocol's version.
inline constexpr int version = 1;

namespace request {

// Comes first, with a `name` or a `token`.
struct Hello {
  static constexpr std::string_view type = "hello";
  int protocol = version;
  std::optional<std::string> name;
  // From an earlier `hello`, a JWT from your game's backend, or an operator's ticket.
  std::optional<std::string> token;
  // For a server that has one.
  std::optional<std::string> password;
  std::optional<bool> heartbeat;
  std::optional<bool> presence;
  // Asks for `your_turn` messages.
  std::optional<bool> turns;
  // With `false`, your seat's updates have no `legal` event.
  std::optional<bool> legal;
  // With `false`, they have no `order` event.
  std::optional<bool> order;
};

// Sends a fresh snapshot.
struct View {
  static constexpr std::string_view type = "view";
};

// Acts for your seat. `match` and `tick` say what it was meant for.
struct Command {
  static constexpr std::string_view type = "command";
  std::int64_t seq = 0;
  Action action;
  std::optional<std::string> match;
  std::optional<std::int64_t> tick;
  std::optional<bool> queue;
};

// Does nothing but answer.
struct Ping {
  static constexpr std::string_view type = "ping";
};

// Downloads the followed match's PNG image. The parts' texts, joined, are its base64. The state's `tileset` describes
// it.
struct Tileset {
  static constexpr std::string_view type = "tileset";
  std::optional<std::string> after;
};

// Asks what an action would do, and changes nothing. It gets the error that the command would get.
struct Preview {
  static constexpr std::string_view type = "preview";
  Action action;
  std::optional<bool> every_aim;
  std::optional<bool> queue;
};

// Asks where the enemies in sight could strike in their next turns, and changes nothing.
struct Threats {
  static constexpr std::string_view type = "threats";
};

}  // namespace request

using Request = std::variant<request::Hello, request::Scenarios, request::Create, request::Join, request::Spectate,
                             request::View, request::Command, request::Ping, request::Matches, request::QuickMatch,
                             request::ChooseClass, request::Start, request::Leave, request::Resign, request::Pause,
                             request::Resume, request::Rematch, request::Chat, request::Recording, request::Tileset,
                             request::Watch, request::Seek, request::Step, request::Fork, request::Hurry,
                             request::PingCell, request::SeatCode, request::ClaimSeat, request::Preview,
                             request::Threats, request::Mark>;

}  // namespace fray::protocol
