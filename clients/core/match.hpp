#pragma once

#include "fray/protocol/messages.hpp"

namespace fray::client {

// The match that a client follows.
struct Match {
  std::string code;
  // False once the client has left or been displaced. The rest is then as it was last heard.
  bool following = false;
  // Empty for a spectator.
  std::optional<int> seat;
  std::vector<protocol::Player> players;
  protocol::State state;
  bool paused = false;
  // The code of the next match, once a player has asked for one.
  std::string rematch;
  // As last heard. It holds while that seat's turn is open.
  std::optional<protocol::message::Clock> clock;
  // Only for a client whose hello asked for it.
  std::optional<protocol::message::Presence> presence;
  // Only while a recording is being watched.
  std::optional<protocol::message::Playback> playback;

  bool is_mine(const protocol::Entity& entity) const { return seat && entity.seat == seat; }
  bool is_my_turn() const { return state.turn && state.turn->seat == seat; }

  bool in_real_time() const { return state.tick_rate > 0; }
  bool has_map() const { return !state.map.empty(); }
  // Whether its seat has other actors too.
  bool is_in_party(const protocol::Entity& entity) const;
  // "player", "bot", "absent", "entering" or "resigned".
  std::string_view control_of(int of_seat) const;
  bool has_resigned(const protocol::Entity& entity) const;

  // Of the seat's actors: the one whose turn it is, else a living one, else a dead one. Null for a spectator.
  const protocol::Entity* my_actor() const;
  // Null if its seat has none standing.
  const protocol::Orders* my_orders() const;
  // Null for a monster or a free seat.
  const protocol::Player* player_of(const protocol::Entity& entity) const;
};

}  // namespace fray::client
