#pragma once

#include <memory>
#include <variant>

#include "fray/engine/model/compass.hpp"
#include "fray/engine/model/definition.hpp"
#include "fray/engine/model/dice.hpp"
#include "fray/engine/model/grid.hpp"
#include "fray/engine/model/table.hpp"
#include "fray/engine/model/tile.hpp"
#include "fray/engine/model/zone.hpp"

namespace fray::engine {

struct Ability;
struct ActorKind;
struct ObjectKind;
struct Passives;
struct Resource;
struct Script;
struct Stat;

// Clumps of one terrain, on that share of a generated floor's plain cells.
struct Patch {
  Tile tile = Tile::floor;
  int percent = 0;
};

// Rooms joined by corridors, made from the match's seed. Each side is at least `limits::generated_side`.
struct Generator {
  Size size{48, 24};
  int rooms = 8;
  int door_percent = 50;
  std::vector<Patch> patches;
  // Draws the floor instead, unless it fails.
  const Script* script = nullptr;
};

// Floors are joined from the first `>` of one to the first `<` of the next. A generator places both itself, and the
// goal on the last floor if the scenario is won by reaching it.
using FloorPlan = std::variant<std::shared_ptr<const Grid<Tile>>, Generator>;

// `start` is the way in to a floor and `exit` the way on; a drawn floor without stairs or goal uses its first and last
// walkable cells. `random` keeps out of sight of the start if it can.
enum class Landmark : std::uint8_t { start, exit, random };
constexpr auto names_of(Landmark) { return name_list("start", "exit", "random"); }

// What a spawn, or a match's setup, changes of an actor's kind.
struct Outfit {
  // Base values, which may include `max_hp` and `speed`.
  Tally<Stat> stats;
  Tally<Resource> resources;
  // Each replaces the kind's whole list.
  std::optional<std::vector<const Ability*>> skills;
  std::optional<Tally<Ability>> items;
  // Sets its level too, without the levels' effects.
  int experience = 0;
  // Each replaces what its kind has in that zone.
  std::vector<ZoneContents> zones;
  Variables variables;
  std::string ref;
};

struct Spawn {
  std::optional<Sort> sort() const {
    if (table != nullptr) return table->sort;
    if (kind != nullptr) return Sort::actor;
    if (object != nullptr) return Sort::object;
    return item != nullptr ? std::optional(Sort::item) : std::nullopt;
  }
  bool is_actor() const { return sort() == Sort::actor; }
  int last_floor() const { return floor + floors - 1; }
  std::int64_t most_entities() const { return std::int64_t{count} * floors; }

  // Exactly one of these four. Each copy is drawn from the table by itself.
  const ActorKind* kind = nullptr;
  const ObjectKind* object = nullptr;
  const Ability* item = nullptr;
  const Table* table = nullptr;

  // Actors always have one.
  Team team = no_team;
  int floor = 0;
  // It is repeated on this many floors, from `floor` on.
  int floors = 1;
  // Within the floor. An actor whose place is taken gets the nearest free one.
  std::variant<Cell, Landmark> at;
  // How many entities on each floor; each item lies alone. 1 for a seat. With a roll, the most that it can give.
  int count = 1;
  std::optional<Dice> count_roll;

  std::optional<Seat> seat;
  // Its maximum by default, and at most.
  std::optional<Hp> hp;
  int energy = 0;
  // Its team is out when it dies.
  bool vital = false;
  bool reserve = false;
  // Actors of one list of spawns with the same name here share the sum of their HP. They have one team and seat.
  std::string pool;
  Outfit outfit;

  // For objects, in thousandths of a cell each tick. `scatter` adds up to that much either way on each axis.
  Point velocity;
  int scatter = 0;
};

// It comes at its tick or, without one, when its actors' teams have nobody left. It has no seats.
struct Wave {
  std::vector<Spawn> spawns;
  std::optional<Tick> tick;
};

enum class Victory : std::uint8_t { last_team, none, goal, survive };
constexpr auto names_of(Victory) { return name_list("last_team", "none", "goal", "survive"); }

// Who may watch a match in progress. `fair` shows what every team can see, and so nothing under fog.
enum class Spectators : std::uint8_t { fair, none, all };
constexpr auto names_of(Spectators) { return name_list("fair", "none", "all"); }

enum class Expiry : std::uint8_t { wait, bot };
constexpr auto names_of(Expiry) { return name_list("wait", "bot"); }

// The host runs it; the rules only hear that it ran out.
struct TurnTimer {
  int turn_ms = 0;
  int bank_ms = 0;
  Expiry on_expiry = Expiry::wait;
};

// Something drawn on a map for the game's own client, such as a camera zone. No rule reads it.
struct Marker {
  enum class Shape : std::uint8_t { rectangle, ellipse, point, polygon, polyline };

  int id = 0;
  std::string class_name;
  std::string name;
  Shape shape = Shape::rectangle;
  // Its bounds and its corners within the floor, beyond which they may reach.
  Point at;
  Point size;
  std::vector<Point> points;
  // The floor's cells under its bounds, or the nearest ones.
  Box cells;
  // A JSON object.
  std::string properties;
};
constexpr auto names_of(Marker::Shape) { return name_list("rectangle", "ellipse", "point", "polygon", "polyline"); }

// One floor's, in id order.
using Markers = std::shared_ptr<const std::vector<Marker>>;

enum class Turns : std::uint8_t { ordered, loose, phases, simultaneous };
constexpr auto names_of(Turns) { return name_list("ordered", "loose", "phases", "simultaneous"); }

// A match can start from its own changed copy.
struct Scenario : Definition {
  // None for a battle without a map.
  std::vector<FloorPlan> floors;
  // By floor. Null for one that has none.
  std::vector<Markers> markers;
  Compass compass;
  bool fog = false;
  int sight = 8;
  std::vector<std::string> teams;
  std::vector<Spawn> spawns;
  std::vector<Wave> waves;

  Victory victory = Victory::last_team;
  // Asked after every actor's turn. What it decides comes before the rule.
  const Script* victory_script = nullptr;
  // The pack's own bot, and its judgement of a position for the searching one.
  const Script* bot_script = nullptr;
  const Script* judge_script = nullptr;
  Tick survive_ticks = 0;
  // A draw after this many turns of seats.
  std::optional<int> turn_limit;
  // When every seated actor is dead, the battle waits for a `Boon` instead of ending.
  bool continues = false;

  int seats = 0;
  int min_seats = 0;
  bool late_join = false;
  // What a seat may play in place of its first spawn's actor.
  std::vector<const ActorKind*> classes;
  Turns turns = Turns::ordered;
  // Under loose turns, how near enemies must be to fight.
  int contact = 8;
  // Ticks a second in real time; 0 for a turn-based battle.
  int tick_rate = 0;
  std::optional<TurnTimer> timer;
  // The host hands a seat to a bot once its player's connection has been lost for this long.
  std::optional<int> stand_in_ms;
  Spectators spectators = Spectators::fair;
  // Players, and not only a backend, may give a match of it a setup.
  bool player_setup = false;

  // They count for every actor. Null if there are none.
  std::shared_ptr<const Passives> passives;
  // The match's, at first.
  Variables variables;
  // Under phases, no fewer than there are teams.
  int round_ticks = 10;
};

}  // namespace fray::engine
