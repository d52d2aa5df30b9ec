// Generated from protocol/wire.schema.json by ./dev generate. Do not edit.
// clang-format off
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "fray/protocol/action.hpp"

// The requests that find, make and arrange matches.
namespace fray::protocol {

namespace request {

// Lists what can be played.
struct Scenarios {
  static constexpr std::string_view type = "scenarios";
  std::optional<std::string> after;
  std::optional<int> limit;
};

}  // namespace request

// Text, which a client may also write as a whole number.
struct Seed {
  std::string text;
};

// A turn timer.
struct Timer {
  int turn_ms = 0;
  std::optional<int> bank_ms;
  // By default the scenario's, or else `wait`.
  std::optional<std::string> on_expiry;
};

// A JSON object, which the server checks against the scenario.
struct Setup {
  std::string json;
};

namespace request {

// Makes a match, but takes no seat. The answer's `match` is the code to give to friends, and is not case-sensitive.
struct Create {
  static constexpr std::string_view type = "create";
  // `pack/name`, or a name that only one pack has.
  std::string scenario;
  // Text or a whole number; `42` and `"42"` are the same. The state then says `"seeded":true`. Without it the seed is a
  // secret.
  std::optional<Seed> seed;
  // Lists the match. By default it is private, and found only by its code.
  std::optional<bool> is_public;
  // Bots play this many of the last seats; 0 by default. With all of them, spectate to watch them play.
  std::optional<int> bots;
  // The kind of its bots and stand-ins; by default the server's.
  std::optional<std::string> bot_kind;
  // In place of the scenario's; see Time.
  std::optional<Timer> timer;
  // A draw after this many turns of seats, in place of the scenario's limit.
  std::optional<int> turn_limit;
  // True by default. A match in which `quick_match` gave a seat is not.
  std::optional<bool> pausable;
  // An object that changes or adds spawns, if the scenario has `player_setup`.
  std::optional<Setup> setup;
};

// Takes your own seat, or else the one that a backend's `ticket` is for, or `seat`, or the lowest free one.
struct Join {
  static constexpr std::string_view type = "join";
  std::string match;
  std::optional<std::string> class_name;
  std::optional<int> seat;
  std::optional<std::string> ticket;
};

// Watches without a seat.
struct Spectate {
  static constexpr std::string_view type = "spectate";
  std::string match;
};

// Lists public matches that are not over or abandoned, newest first.
struct Matches {
  static constexpr std::string_view type = "matches";
  // Lists instead all in which a seat is yours or kept for you.
  std::optional<bool> mine;
  std::optional<std::string> scenario;
  std::optional<std::string> status;
  std::optional<std::string> after;
  std::optional<int> limit;
  // Lists only that one, whatever the other fields say, if you could take a new seat in it. You can then choose a class
  // first.
  std::optional<std::string> match;
};

// Joins a public match whose players are connected and waiting, or else opens one.
struct QuickMatch {
  static constexpr std::string_view type = "quick_match";
  std::string scenario;
  std::optional<std::string> class_name;
};

// Chooses whom to play, before the start. An empty name is the seat's own actor.
struct ChooseClass {
  static constexpr std::string_view type = "choose_class";
  std::string class_name;
};

// Starts before every seat is taken: with bots in the empty ones, or else without their actors, if `min_seats` are
// there. It is for the creator or, while the creator is away, any player.
struct Start {
  static constexpr std::string_view type = "start";
  std::optional<bool> bots;
};

// Stops following. Before the start it frees your seat. After it the seat stays yours, and if others are playing
// without a turn timer, a bot stands in until you join again.
struct Leave {
  static constexpr std::string_view type = "leave";
};

// Gives up for good. You still see what your team sees.
struct Resign {
  static constexpr std::string_view type = "resign";
};

// Stops commands, bots and clocks.
struct Pause {
  static constexpr std::string_view type = "pause";
};

// Ends a pause. Any player may send it.
struct Resume {
  static constexpr std::string_view type = "resume";
};

// Once the match is over, joins a new one on the same terms, with the server's current pack, a fresh seed and each seat
// and class kept for its player. `not_found` if the scenario has been withdrawn.
struct Rematch {
  static constexpr std::string_view type = "rematch";
  // In place of the one that you played. An empty name is the seat's own actor.
  std::optional<std::string> class_name;
};

// Goes to everyone who follows, or to your team. Spectators reach only each other until the match is over. The players'
// latest lines are kept.
struct Chat {
  static constexpr std::string_view type = "chat";
  std::string text;
  std::optional<bool> team;
};

// Downloads a finished match, for its players and its creator. The parts' texts, joined, are a `.fray` file.
struct Recording {
  static constexpr std::string_view type = "recording";
  std::optional<std::string> match;
  std::optional<std::string> after;
};

// Calls a teammate whom you wait for. Unless they act in time, a bot stands in.
struct Hurry {
  static constexpr std::string_view type = "hurry";
  int seat = 0;
};

// Points a cell out to your team. It counts as a line of chat, and is not stored.
struct PingCell {
  static constexpr std::string_view type = "ping_cell";
  Cell at{};
};

// Gives the secret with which you carry your seat to another machine.
struct SeatCode {
  static constexpr std::string_view type = "seat_code";
};

// Takes over the seat that the code is for, and joins its match.
struct ClaimSeat {
  static constexpr std::string_view type = "claim_seat";
  std::string seat_code;
};

// Tells the server's operator that something went wrong here. It is for a match's players.
struct Mark {
  static constexpr std::string_view type = "mark";
  std::optional<std::string> note;
  // By default the one that you follow.
  std::optional<std::string> match;
  // Of a finished match; by default the latest.
  std::optional<std::int64_t> step;
};

}  // namespace request

}  // namespace fray::protocol
