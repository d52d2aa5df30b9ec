#pragma once

#include <cstdint>
#include <variant>

#include "fray/protocol/action.hpp"
#include "fray/protocol/error.hpp"
#include "fray/protocol/lobby_requests.hpp"
#include "fray/protocol/watch_requests.hpp"

// What a client sends.
namespace fray::protocol {

inline constexpr int version = 1;

namespace request {

struct Hello {
  static constexpr std::string_view type = "hello";
  int protocol = version;
  std::optional<std::string> name;
  // From an earlier hello, or a JWT.
  std::optional<std::string> token;
  std::optional<std::string> password;
  std::optional<bool> heartbeat;
  std::optional<bool> presence;
};

struct Ping {
  static constexpr std::string_view type = "ping";
};

struct View {
  static constexpr std::string_view type = "view";
};

struct Tileset {
  static constexpr std::string_view type = "tileset";
  std::optional<std::string> after;
};

struct Command {
  static constexpr std::string_view type = "command";
  std::int64_t seq = 0;
  Action action;
  std::optional<std::string> match;
  std::optional<std::int64_t> tick;
  std::optional<bool> queue;
};

}  // namespace request

using Request = std::variant<request::Hello, request::Scenarios, request::Create, request::Join, request::Spectate,
                             request::View, request::Command, request::Ping, request::Matches, request::QuickMatch,
                             request::ChooseClass, request::Start, request::Leave, request::Resign, request::Pause,
                             request::Resume, request::Rematch, request::Chat, request::Recording, request::Tileset,
                             request::Watch, request::Seek, request::Step, request::Fork>;

// One line, with its line end.
std::string write_request(const Request& request, std::int64_t id);

}  // namespace fray::protocol
