// Generated from protocol/wire.schema.json by ./dev generate. Do not edit.
// clang-format off
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "fray/protocol/action.hpp"
#include "fray/protocol/entity.hpp"

namespace fray::protocol {

// An actor whom a previewed action may reach.
struct Recipient {
  int id = 0;
  // Its HP afterwards.
  int least_hp = 0;
  int most_hp = 0;
  // The titles of those that it may gain.
  std::vector<std::string> statuses;
};

// All the changes of HP of one kind that one actor may cause another in a previewed action.
struct Blow {
  std::optional<int> by;
  int target = 0;
  std::string effect;
  // As in a factor: `counter` for a counter-blow, `reaction` for thorns.
  std::string source;
  // The percentage of each roll to hit, if there is one.
  std::optional<int> hit;
  // The same for a critical hit.
  int critical = 0;
  // The sum, if any of it lands: after modifiers and shields, and before the target's HP caps it.
  int least = 0;
  int most = 0;
  // It lands whatever the dice say.
  bool certain = false;
};

// What an action would do.
struct Preview {
  Action action;
  // Those that it covers.
  std::vector<Run> cells;
  // The way of the actor, or of its first shot.
  std::vector<Cell> path;
  std::vector<Recipient> recipients;
  // In order, with counter-blows and reactions.
  std::vector<Blow> blows;
  // It takes effect later, and this is what it would do if nothing changed until then.
  bool delayed = false;
  // It depends on something hidden, or on more rolls than were tried, so a result may lie outside its ranges.
  bool uncertain = false;
};

// What one enemy could reach in its next turn.
struct Threat {
  int id = 0;
  // Where it could stand.
  std::vector<Run> moves;
  // Those that it could aim at from there.
  std::vector<Run> cells;
};

// The pack's sprites.
struct Tileset {
  // The PNG file's SHA-256 in hexadecimal, to cache it by.
  std::string hash;
  // A sprite's width and height.
  Cell tile{};
  // A sprite for each character of `map`.
  std::map<std::string, int> terrain;

  friend bool operator==(const Tileset&, const Tileset&) = default;
};

// The seat that must choose, and its actor.
struct Turn {
  int seat = 0;
  // Left out in another team's turn under fog, and in another seat's under simultaneous turns.
  int actor = 0;
  // The seat must answer that actor's first prompt, even if the actor is dead.
  bool required = false;
  // While several have yet to act, it lists them.
  std::vector<int> actors;

  friend bool operator==(const Turn&, const Turn&) = default;
};

// What a seat has queued, holds and has under way, all as actions.
struct Orders {
  int seat = 0;
  std::vector<Action> queue;
  std::optional<Action> held;
  // Under simultaneous turns, what it has sealed for this round.
  std::vector<Action> choices;
  // Its `travel`, `rest`, `explore` and `follow` orders.
  std::vector<Action> errands;

  friend bool operator==(const Orders&, const Orders&) = default;
};

// A floor's place in `map`.
struct Floor {
  Cell at{};
  Cell size{};

  friend bool operator==(const Floor&, const Floor&) = default;
};

// An object of a Tiled map that is for your client. Places are in cells of `map`.
struct Marker {
  int floor = 0;
  // Tiled's, and unique on its floor.
  int id = 0;
  std::string class_name;
  std::string name;
  std::string shape;
  // The top left of its bounds.
  Point at{};
  Point size{};
  // The corners of a polygon, a polyline or a rotated shape.
  std::vector<Point> points;
  // An object of its custom properties. As JSON text, or empty.
  std::string properties;

  friend bool operator==(const Marker&, const Marker&) = default;
};

// A kind of terrain that the pack defines. Its `glyph` is its character in `map`.
struct Terrain : Look {
  std::string name;
  // Of entering it, where floor costs 1.
  int cost = 0;
  // Any of `walking`, `sight` and `shots`.
  std::vector<std::string> blocks;

  friend bool operator==(const Terrain&, const Terrain&) = default;
};

// A match as one viewer knows it.
struct State : Labels {
  // `pack/name`. The labels are the scenario's.
  std::string scenario;
  // The pack's own `meta`. As JSON text, or empty.
  std::string pack_meta;
  std::optional<Tileset> tileset;
  // From the scenario.
  int seats = 0;
  // From the scenario.
  std::string victory;
  // From the scenario.
  std::int64_t survive_ticks = 0;
  // With one, the match runs in real time.
  int tick_rate = 0;
  // How many the scenario has.
  int waves = 0;
  // Its creator chose the seed.
  bool seeded = false;
  // The viewer's, if it has a seat.
  std::string team;
  std::string status;
  std::int64_t tick = 0;
  // How many have come.
  int wave = 0;
  bool awaits_continue = false;
  // The viewer's own open turn or, if it has none, the one that it waits for. Null while no seat must choose.
  std::optional<Turn> turn;
  // Once finished: a team or null.
  std::optional<std::string> winner;
  // Once finished: why.
  std::optional<std::string> reason;
  // One for each seat.
  std::vector<std::string> controls;
  // One for each seat of the viewer's team or, under simultaneous turns, only for its own.
  std::vector<Orders> orders;
  // Rows of tiles, with a space for the unknown. Empty in a battle without a map, and before a secret start.
  std::vector<std::string> map;
  // They lie one below another in `map`, so a cell needs no third number.
  std::vector<Floor> floors;
  // Those that the viewer knows, in order of `floor` and `id`.
  std::vector<Marker> markers;
  bool fog = false;
  // Under fog, the cells now in view.
  std::vector<Run> visible;
  // In id order.
  std::vector<Entity> entities;
  // The ids of the next 8 actors to have a turn.
  std::vector<int> order;
  // In the viewer's turn, every action that would be accepted, apart from orders and picking up one item of several.
  std::vector<Action> legal;
  // The scenario's turn mode, unless it is `ordered`.
  std::string mode;
  // Every open turn, in seat order.
  std::vector<Turn> turns;
  // Under loose turns, the seats of each fight. Those without an open turn wait for those with one.
  std::vector<std::vector<int>> fights;
  // The match's own.
  std::vector<Variable> variables;
  // Under phases and simultaneous turns, from 1.
  std::int64_t round = 0;
  // Under phases, the team whose phase it is.
  std::string phase;
  // 4 in a scenario that has no diagonals.
  int directions = 0;
  // The pack's own kinds.
  std::vector<Terrain> terrain;

  friend bool operator==(const State&, const State&) = default;
};

}  // namespace fray::protocol
