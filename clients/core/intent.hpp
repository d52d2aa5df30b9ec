#pragma once

#include "fray/client/match.hpp"

namespace fray::client {

// What a player means by a key. It becomes an action only as it is sent, since the commands ahead of it in the queue
// decide whether a skill's key casts or cancels.
struct Intent {
  enum class Kind : std::uint8_t { move, wait, skill, cancel_latest, item };

  Kind kind = Kind::wait;
  std::string dir;
  // A skill's slot, or an item's place in the list.
  int index = 0;

  friend bool operator==(const Intent&, const Intent&) = default;
};

// Throws protocol::Error if the intent names nothing, such as an item that is not there.
protocol::Action action_for(const Intent& intent, const Match& match);

}  // namespace fray::client
