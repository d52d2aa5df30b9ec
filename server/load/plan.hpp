#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "fray/protocol/address.hpp"

namespace fray::load {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

struct Plan {
  protocol::Address server;
  std::string scenario;
  std::optional<std::string> password;
  // With one, every run plays the same matches.
  std::optional<std::string> seed;
  int matches = 1;
  // For each match.
  int spectators = 0;
  // Commands a second over all matches. At 0, each match sends its next as soon as it can.
  double rate = 0;
  Seconds warm_up{0};
  Seconds length{10};
  // It ends sooner once each match, with those that replace it, has played this many. 0 for no such end.
  int commands = 0;
  // A match that waits this long for the server makes its links anew.
  Seconds patience{5};
  bool keeps_actions = false;
};

}  // namespace fray::load
