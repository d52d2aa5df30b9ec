// Generated from protocol/wire.schema.json by ./dev generate. Do not edit.
// clang-format off
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "fray/protocol/action.hpp"
#include "fray/protocol/entity.hpp"
#include "fray/protocol/state.hpp"

// What an update is made of. docs/state.md says what each event does to the state.
namespace fray::protocol {

namespace event {

// The match starts.
struct Started {
  static constexpr std::string_view event = "started";
};

// Time passes.
struct Tick {
  static constexpr std::string_view event = "tick";
  std::int64_t tick = 0;
};

// A seat must choose.
struct TurnOpened : Turn {
  static constexpr std::string_view event = "turn";
};

struct OfSeat {
  int seat = 0;
};

// The viewer's `turn` is over, or is no longer the one that it waits for.
struct TurnEnded : OfSeat {
  static constexpr std::string_view event = "turn_ended";
};

// Where several turns can be open at once, these are open now. It comes after the update's `turn` and `turn_ended`.
struct Turns {
  static constexpr std::string_view event = "turns";
  std::vector<Turn> turns;
  std::vector<std::vector<int>> fights;
};

// These actors act next.
struct Order {
  static constexpr std::string_view event = "order";
  std::vector<int> ids;
};

// The viewer may do these now.
struct Legal {
  static constexpr std::string_view event = "legal";
  std::vector<Action> actions;
};

struct OfEntity {
  int id = 0;
};

// It moves to another cell.
struct Moved : OfEntity {
  static constexpr std::string_view event = "moved";
  Cell from{};
  Cell to{};
};

// An object's course changes.
struct Flew : OfEntity {
  static constexpr std::string_view event = "flew";
  Point at{};
  Point velocity{};
  std::int64_t since = 0;
};

// A door opens.
struct DoorOpened {
  static constexpr std::string_view event = "door_opened";
  Cell at{};
};

// It strikes at `target`.
struct Attacked : OfEntity {
  static constexpr std::string_view event = "attacked";
  int target = 0;
  bool counter = false;
};

// `by` misses it.
struct Missed : OfEntity {
  static constexpr std::string_view event = "missed";
  std::optional<int> by;
};

// A summons, revival, teleport or climb of its own found no room.
struct NoRoom : OfEntity {
  static constexpr std::string_view event = "no_room";
};

// An event leaves out a `title` that is the same as the name.
struct OfSkill : OfEntity {
  int slot = 0;
  std::string skill;
  std::optional<std::string> title;
  std::optional<int> target;
  std::optional<Cell> at;
  std::optional<std::string> dir;
};

// It casts a skill, aimed by `target`, `at` or `dir`.
struct Cast : OfSkill {
  static constexpr std::string_view event = "cast";
};

// A skill that waited takes effect.
struct Fired : OfSkill {
  static constexpr std::string_view event = "fired";
};

// It takes a skill back.
struct Cancelled : OfSkill {
  static constexpr std::string_view event = "cancelled";
};

// Its skill is stopped before it takes effect.
struct Interrupted : OfSkill {
  static constexpr std::string_view event = "interrupted";
};

// What a skill did to it in the open turn is undone.
struct Dispelled : OfEntity {
  static constexpr std::string_view event = "dispelled";
  std::string skill;
  std::optional<std::string> title;
};

// It uses an item.
struct Used : OfEntity {
  static constexpr std::string_view event = "used";
  std::string item;
  std::optional<std::string> title;
  // How many it still has. Only its own team is told.
  std::optional<int> left;
};

struct OfItem : OfEntity {
  std::string item;
  std::optional<std::string> title;
  int count = 1;
};

// It picks items up.
struct PickedUp : OfItem {
  static constexpr std::string_view event = "picked_up";
};

// It drops items.
struct Dropped : OfItem {
  static constexpr std::string_view event = "dropped";
};

// It is hurt or healed, or its maximum changes.
struct Hp : Factor {
  static constexpr std::string_view event = "hp";
  int id = 0;
  int max_hp = 0;
};

// Its ledger is closed.
struct Settled : OfEntity {
  static constexpr std::string_view event = "settled";
};

// It dies.
struct Died : OfEntity {
  static constexpr std::string_view event = "died";
};

// It lives again.
struct Revived : OfEntity {
  static constexpr std::string_view event = "revived";
};

struct OfStatus : OfEntity {
  std::string status;
  std::optional<std::string> title;
};

// It gains a status.
struct StatusAdded : OfStatus {
  static constexpr std::string_view event = "status_added";
};

// It loses a status.
struct StatusEnded : OfStatus {
  static constexpr std::string_view event = "status_ended";
};

// It reaches a level.
struct LevelUp : OfEntity {
  static constexpr std::string_view event = "level_up";
  int level = 0;
};

// It answers a prompt.
struct Chose : OfEntity {
  static constexpr std::string_view event = "chose";
  std::string prompt;
  std::optional<std::string> title;
  int option = 0;
};

// Some of its fields change, and the event has those too. They are among an actor's from `hp` on, apart from `ref`.
struct Changed : OfEntity {
  static constexpr std::string_view event = "changed";

  // Of actors:
  std::optional<int> hp;
  std::optional<int> max_hp;
  std::optional<bool> alive;
  // What the open turn has done to its HP, in order.
  std::optional<std::vector<Factor>> ledger;
  std::optional<int> speed;
  std::optional<std::vector<Status>> statuses;
  std::optional<std::vector<Windup>> windups;
  std::optional<std::vector<Zone>> zones;
  // An object or an item has them too.
  std::optional<std::vector<Variable>> variables;

  // Of the team's actors:
  // By slot.
  std::optional<std::vector<Ability>> skills;
  // For each slot, how many of the actor's turns must close before it can be cast.
  std::optional<std::vector<int>> cooldowns;
  // The slots that were cast in the open turn.
  std::optional<std::vector<int>> active;
  // Its bag.
  std::optional<std::vector<Ability>> items;
  std::optional<std::vector<Quantity>> stats;
  std::optional<std::vector<Quantity>> resources;
  std::optional<int> level;
  std::optional<int> experience;
  // The experience that the next level takes, or 0 at the last.
  std::optional<int> next_level;
  std::optional<int> kills;
  // `choose` answers the first.
  std::optional<std::vector<Prompt>> prompts;
  // It is off the field, and its `at` means nothing.
  std::optional<bool> reserve;
};

struct WithEntity {
  Entity entity;
};

// An entity enters the battle.
struct Spawned : WithEntity {
  static constexpr std::string_view event = "spawned";
};

// An entity is sent anew, after a cancel or a change of class.
struct Revised : WithEntity {
  static constexpr std::string_view event = "revised";
};

// An entity comes into view.
struct Appeared : WithEntity {
  static constexpr std::string_view event = "appeared";
};

// It goes out of view. It may appear again, with the same id.
struct Vanished : OfEntity {
  static constexpr std::string_view event = "vanished";
};

// It leaves the battle.
struct Removed : OfEntity {
  static constexpr std::string_view event = "removed";
};

// Tiles side by side, from `at` eastwards.
struct Strip {
  Cell at{};
  std::string tiles;
};

// The team's field of view changes.
struct Sight {
  static constexpr std::string_view event = "sight";
  std::vector<Run> visible;
  std::vector<Strip> terrain;
};

// Under fog, the team finds these markers. It may know one of them already.
struct Markers {
  static constexpr std::string_view event = "markers";
  std::vector<Marker> markers;
};

// A wave arrives.
struct Wave {
  static constexpr std::string_view event = "wave";
  int wave = 0;
};

// A seat changes hands.
struct SeatChanged : OfSeat {
  static constexpr std::string_view event = "seat";
  std::string control;
};

// The seat runs out of time.
struct TimedOut : OfSeat {
  static constexpr std::string_view event = "timed_out";
};

// A seat's orders change.
struct OrdersChanged : Orders {
  static constexpr std::string_view event = "orders";
};

// A queued command leaves the queue.
struct Dequeued : OfSeat {
  static constexpr std::string_view event = "dequeued";
  Action action;
  std::string fate;
  // Why it was refused.
  std::string message;
};

// It stops marching, travelling, resting, exploring or following. `trap`: the only way on leads over one. `limit`: the
// order has taken all the turns that it may.
struct Halted : OfEntity {
  static constexpr std::string_view event = "halted";
  std::string reason;
};

// The match begins or ends its wait for a continue.
struct AwaitsContinue {
  static constexpr std::string_view event = "awaits_continue";
  bool awaits = false;
};

// A pack's script emits it.
struct Custom {
  static constexpr std::string_view event = "custom";
  std::string name;
  // As JSON text, or empty.
  std::string data;

  // The field `text` of `data`, which is for the log.
  std::string text;
};

// A script stops with an error.
struct ScriptFailed {
  static constexpr std::string_view event = "script_failed";
  std::string script;
};

// One of its items is drawn, moved, made or destroyed.
struct ItemMoved : OfEntity {
  static constexpr std::string_view event = "item_moved";
  std::string how;
  // Left out for a viewer who sees into neither zone.
  std::optional<std::string> item;
  std::optional<std::string> title;
  // A zone's title; none for the bag, or for a new item.
  std::optional<std::string> from;
  // The same.
  std::optional<std::string> into;
  // Who gets it, if that is another actor.
  std::optional<int> target;
};

// One of its zones is shuffled.
struct Shuffled : OfEntity {
  static constexpr std::string_view event = "shuffled";
  // Its title.
  std::string zone;
};

// It leaves the field for the reserve.
struct Reserved : OfEntity {
  static constexpr std::string_view event = "reserved";
};

// It comes from the reserve.
struct Deployed : OfEntity {
  static constexpr std::string_view event = "deployed";
};

// The match's variables change.
struct Variables {
  static constexpr std::string_view event = "variables";
  std::vector<Variable> variables;
};

// A team's phase begins or, without a `team`, a simultaneous round.
struct PhaseBegan {
  static constexpr std::string_view event = "phase";
  std::int64_t round = 0;
  std::string team;
};

// Everyone has chosen, and the round's choices follow in their order.
struct Resolving {
  static constexpr std::string_view event = "resolving";
};

// What it chose for this round is no longer allowed.
struct ChoiceDropped : OfEntity {
  static constexpr std::string_view event = "choice_dropped";
  // Why, for its own team.
  std::string message;
};

// It sets off on a march. A `moved` follows for each cell that it enters, apart from those where an ally stands.
struct Marched : OfEntity {
  static constexpr std::string_view event = "marched";
};

// It takes its march back. A `revised` puts it where it was.
struct MarchCancelled : OfEntity {
  static constexpr std::string_view event = "march_cancelled";
};

// A cell becomes another kind of terrain.
struct TerrainChanged {
  static constexpr std::string_view event = "terrain";
  Cell at{};
  std::string tile;
};

// The match is over.
struct Finished {
  static constexpr std::string_view event = "finished";
  std::optional<std::string> winner;
  std::string reason;
};

using Event = std::variant<Started, Tick, TurnOpened, TurnEnded, Turns, Order, Legal, Moved, Flew, DoorOpened, Attacked,
                           Missed, NoRoom, Cast, Fired, Cancelled, Interrupted, Dispelled, Used, PickedUp, Dropped, Hp,
                           Settled, Died, Revived, StatusAdded, StatusEnded, LevelUp, Chose, Changed, Spawned, Revised,
                           Appeared, Vanished, Removed, Sight, Markers, Wave, SeatChanged, TimedOut, OrdersChanged,
                           Dequeued, Halted, AwaitsContinue, Custom, ScriptFailed, ItemMoved, Shuffled, Reserved,
                           Deployed, Variables, PhaseBegan, Resolving, ChoiceDropped, Marched, MarchCancelled,
                           TerrainChanged, Finished>;

}  // namespace event

using event::Event;

}  // namespace fray::protocol
