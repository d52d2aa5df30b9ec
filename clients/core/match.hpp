#pragma once

#include "fray/protocol/messages.hpp"

namespace fray::client {

// The match that a client follows.
struct Match {
  std::string code;
  // Empty for a spectator.
  std::optional<int> seat;
  std::vector<protocol::Player> players;
  protocol::State state;

  bool is_mine(const protocol::Entity& entity) const { return seat && entity.seat == seat; }
  bool is_my_turn() const { return state.turn && state.turn->seat == seat; }

  // Of the seat's actors: the one whose turn it is, else a living one, else a dead one. Null for a spectator.
  const protocol::Entity* my_actor() const;
  // Null for a monster or a free seat.
  const protocol::Player* player_of(const protocol::Entity& entity) const;
};

}  // namespace fray::client
