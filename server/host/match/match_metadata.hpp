#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "fray/engine/model/types.hpp"
#include "fray/host/auth/tokens.hpp"

namespace fray::host {

struct TimerTerms {
  // 0 for no timer.
  int turn_ms = 0;
  int bank_ms = 0;
  bool bot_on_expiry = false;

  friend bool operator==(const TimerTerms&, const TimerTerms&) = default;
};

// What a match's creator has settled.
struct Terms {
  // Empty if it was the game's backend.
  std::string creator;
  bool is_public = false;
  bool pausable = true;
  TimerTerms timer;
  // Whether a player may choose among the scenario's classes.
  bool classes = true;
  // Empty for the usual one.
  std::string bot_kind;

  bool by_backend() const { return creator.empty(); }
};

struct SeatHolder {
  // Who is to play the seat. The match starts by itself once each `player` seat is taken.
  enum class Plan : std::uint8_t { player, bot, nobody };
  static constexpr int no_seat = -1;

  // With an empty id while the seat is free.
  Player player;
  Plan plan = Plan::player;
  // The one player who may take it, unless empty.
  std::string reserved_for;
  bool needs_ticket = false;
  // Taken by a quick match, and so lost by not being there.
  bool quick = false;
  std::int64_t bank_used_ms = 0;
  // What its open turn had taken when the match was paused. 0 at any other time.
  std::int64_t paused_turn_ms = 0;
  std::int64_t next_seq = 1;
  std::int64_t rev = 0;
  // In a rematch, the name of the player that it is reserved for.
  std::string reserved_name;
  // Rises whenever it changes hands, which ends its code.
  std::int64_t tenure = 0;
  // The teammate's seat, while it is being hurried.
  int hurried_by = no_seat;
  bool asked_for_rematch = false;
  // The first of its team's lines of chat that its player may read later.
  std::int64_t first_chat = 0;
  // Made by all who have held it.
  int marks = 0;

  bool taken() const { return !player.id.empty(); }
  bool is_hurried() const { return hurried_by != no_seat; }
  // A reservation outlasts whoever comes or goes.
  void give_to(Player next) {
    *this = {.player = std::move(next),
             .reserved_for = reserved_for,
             .needs_ticket = needs_ticket,
             .reserved_name = reserved_name,
             .tenure = tenure + 1,
             .marks = marks};
  }
};

// What the host knows of a match beside its battle. It is stored, as the store's `roster`, when it changes and with
// each checkpoint. The counts are brought up to date from the steps that follow.
struct MatchMetadata {
  Terms terms;
  std::vector<SeatHolder> seats;
  bool paused = false;
  // A quick match found a player missing, and does not try here again until someone joins.
  bool dormant = false;
  std::string rematch;
  std::int64_t steps = 0;
  std::int64_t spectators_rev = 0;
  // Those who have been shown everything while a seat could still be taken, and so cannot take one.
  std::set<std::string> spectators;
  // A backend's requests that have been carried out: the hash of each idempotency key, and of what it asked for.
  std::map<std::string, std::string> receipts;
  // The players whose requests have made steps.
  std::vector<Player> authors;

  std::optional<engine::Seat> seat_of(std::string_view player) const;
  std::vector<engine::Seat> every_seat() const;
  int players() const;
  int marks() const;

  SeatHolder& operator[](engine::Seat seat) { return seats.at(number_of(seat)); }
  const SeatHolder& operator[](engine::Seat seat) const { return seats.at(number_of(seat)); }
  std::int64_t rev(std::optional<engine::Seat> viewer) const { return viewer ? (*this)[*viewer].rev : spectators_rev; }

  std::string save() const;
  static MatchMetadata restore(std::string_view saved);
};

}  // namespace fray::host
