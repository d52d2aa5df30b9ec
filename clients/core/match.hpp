#pragma once

#include "fray/protocol/messages.hpp"
#include "fray/protocol/requests.hpp"

namespace fray::client {

// What lies there is played as cards. A usable zone that is in force holds equipment, such as a wand.
inline bool is_hand(const protocol::Zone& zone) { return zone.usable && !zone.in_force; }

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
  // As last heard. It holds while that seat's turn is open. Of several, it is the client's own if it has one.
  std::optional<protocol::message::Clock> clock;
  // Only for a client whose hello asked for it.
  std::optional<protocol::message::Presence> presence;
  // Only while a recording is being watched.
  std::optional<protocol::message::Playback> playback;
  // At most one of each for a seat, as last heard. `clock_of` and `hurry_of` pick one.
  std::vector<protocol::message::Clock> clocks;
  std::vector<protocol::message::Hurry> hurries;
  // The seats whose players have asked for the rematch.
  std::vector<int> rematch_seats;
  // In a rematch, the players who have yet to take their seats.
  std::vector<protocol::Player> expected;
  // Rises with every update and snapshot. A preview holds until it does.
  std::int64_t changes = 0;
  // The players' latest lines as of the last snapshot, oldest first, heard or not. Later ones go to `on_notice`.
  std::vector<protocol::ChatLine> chat;

  bool is_mine(const protocol::Entity& entity) const { return seat && entity.seat == seat; }
  bool is_my_turn() const { return state.turn && state.turn->seat == seat; }

  bool in_real_time() const { return state.tick_rate > 0; }
  bool in_phases() const { return state.mode == "phases"; }
  bool is_simultaneous() const { return state.mode == "simultaneous"; }
  bool has_rounds() const { return in_phases() || is_simultaneous(); }
  bool has_map() const { return !state.map.empty(); }
  // Whether its seat has other actors too.
  bool is_in_party(const protocol::Entity& entity) const;
  // "player", "bot", "absent", "entering" or "resigned".
  std::string_view control_of(int of_seat) const;
  bool has_resigned(const protocol::Entity& entity) const;

  // Of the seat's actors: the one whose turn it is, else a living one on the field, else in reserve, else a dead one.
  // Null for a spectator.
  const protocol::Entity* my_actor() const;
  // All of the seat's actors are dead, also those in reserve, and no prompt can change that.
  bool has_fallen() const;
  // The actor, living or dead, whose first prompt the seat must answer now. Usually null.
  const protocol::Entity* must_answer_for() const;
  // Null if its seat has none standing.
  const protocol::Orders* my_orders() const;
  // Null for a monster or a free seat.
  const protocol::Player* player_of(const protocol::Entity& entity) const;
  // Null for a seat that no player holds.
  const protocol::Player* player_at(int of_seat) const;
  // The seat's first actor on the field, whose kind is its class. Null while that is a secret, or out of sight.
  const protocol::Entity* hero_of(int of_seat) const;

  // False without `presence`.
  bool is_connected(int of_seat) const;
  // A bot plays the seat until its player sends a command or joins again.
  bool has_stand_in(int of_seat) const;
  bool has_open_turn(int of_seat) const;
  // Whether the client's own seat can do nothing until that one has acted.
  bool waits_for(int of_seat) const;
  // Whether the server would take a `hurry` for that seat, and it is not being hurried yet.
  bool can_hurry(int of_seat) const;
  // Each is null if the seat has none now.
  const protocol::message::Clock* clock_of(int of_seat) const;
  const protocol::message::Hurry* hurry_of(int of_seat) const;

  // The request that marks the step that is being watched, or else the latest. The note may be empty.
  protocol::request::Mark mark_here(const std::string& note) const;
};

}  // namespace fray::client
