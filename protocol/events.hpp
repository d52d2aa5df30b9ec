#pragma once

#include <string_view>
#include <variant>

#include "fray/protocol/state.hpp"

namespace fray::protocol {

// What an update is made of. docs/state.md says what each does to the state.
namespace event {

struct OfEntity {
  int id = 0;
};

struct WithEntity {
  Entity entity;
};

struct OfSeat {
  int seat = 0;
};

// A `title` is left out where it is the name.
struct OfSkill : OfEntity {
  int slot = 0;
  std::string skill;
  std::optional<std::string> title;
  std::optional<int> target;
  std::optional<Cell> at;
  std::optional<std::string> dir;
};

struct OfItem : OfEntity {
  std::string item;
  std::optional<std::string> title;
  int count = 1;
};

struct OfStatus : OfEntity {
  std::string status;
  std::optional<std::string> title;
};

struct Strip {
  Cell at{};
  std::string tiles;
};

struct Started {
  static constexpr std::string_view event = "started";
};

struct Tick {
  static constexpr std::string_view event = "tick";
  std::int64_t tick = 0;
};

struct TurnOpened : Turn {
  static constexpr std::string_view event = "turn";
};

struct TurnEnded : OfSeat {
  static constexpr std::string_view event = "turn_ended";
};

struct Order {
  static constexpr std::string_view event = "order";
  std::vector<int> ids;
};

struct Legal {
  static constexpr std::string_view event = "legal";
  std::vector<Action> actions;
};

struct Moved : OfEntity {
  static constexpr std::string_view event = "moved";
  Cell from{};
  Cell to{};
};

struct Flew : OfEntity {
  static constexpr std::string_view event = "flew";
  Point at{};
  Point velocity{};
  std::int64_t since = 0;
};

struct DoorOpened {
  static constexpr std::string_view event = "door_opened";
  Cell at{};
};

struct Attacked : OfEntity {
  static constexpr std::string_view event = "attacked";
  int target = 0;
  bool counter = false;
};

struct Missed : OfEntity {
  static constexpr std::string_view event = "missed";
  std::optional<int> by;
};

struct Cast : OfSkill {
  static constexpr std::string_view event = "cast";
};

struct Fired : OfSkill {
  static constexpr std::string_view event = "fired";
};

struct Cancelled : OfSkill {
  static constexpr std::string_view event = "cancelled";
};

struct Interrupted : OfSkill {
  static constexpr std::string_view event = "interrupted";
};

struct Dispelled : OfEntity {
  static constexpr std::string_view event = "dispelled";
  std::string skill;
  std::optional<std::string> title;
};

struct Used : OfEntity {
  static constexpr std::string_view event = "used";
  std::string item;
  std::optional<std::string> title;
  // Told only to its own team.
  std::optional<int> left;
};

struct PickedUp : OfItem {
  static constexpr std::string_view event = "picked_up";
};

struct Dropped : OfItem {
  static constexpr std::string_view event = "dropped";
};

struct Hp : Factor {
  static constexpr std::string_view event = "hp";
  int id = 0;
  int max_hp = 0;
};

struct Settled : OfEntity {
  static constexpr std::string_view event = "settled";
};

struct Died : OfEntity {
  static constexpr std::string_view event = "died";
};

struct Revived : OfEntity {
  static constexpr std::string_view event = "revived";
};

struct StatusAdded : OfStatus {
  static constexpr std::string_view event = "status_added";
};

struct StatusEnded : OfStatus {
  static constexpr std::string_view event = "status_ended";
};

struct LevelUp : OfEntity {
  static constexpr std::string_view event = "level_up";
  int level = 0;
};

struct Chose : OfEntity {
  static constexpr std::string_view event = "chose";
  std::string prompt;
  std::optional<std::string> title;
  int option = 0;
};

struct Changed : OfEntity {
  static constexpr std::string_view event = "changed";
  std::optional<int> hp;
  std::optional<int> max_hp;
  std::optional<bool> alive;
  std::optional<std::vector<Factor>> ledger;
  std::optional<int> speed;
  std::optional<std::vector<Status>> statuses;
  std::optional<std::vector<Windup>> windups;
  std::optional<std::vector<Ability>> skills;
  std::optional<std::vector<int>> cooldowns;
  std::optional<std::vector<int>> active;
  std::optional<std::vector<Ability>> items;
  std::optional<std::vector<Quantity>> stats;
  std::optional<std::vector<Quantity>> resources;
  std::optional<int> level;
  std::optional<int> experience;
  std::optional<int> next_level;
  std::optional<int> kills;
  std::optional<std::vector<Prompt>> prompts;
};

struct Spawned : WithEntity {
  static constexpr std::string_view event = "spawned";
};

struct Revised : WithEntity {
  static constexpr std::string_view event = "revised";
};

struct Appeared : WithEntity {
  static constexpr std::string_view event = "appeared";
};

struct Vanished : OfEntity {
  static constexpr std::string_view event = "vanished";
};

struct Removed : OfEntity {
  static constexpr std::string_view event = "removed";
};

struct Sight {
  static constexpr std::string_view event = "sight";
  std::vector<Run> visible;
  std::vector<Strip> terrain;
};

struct Wave {
  static constexpr std::string_view event = "wave";
  int wave = 0;
};

struct SeatChanged : OfSeat {
  static constexpr std::string_view event = "seat";
  std::string control;
};

struct TimedOut : OfSeat {
  static constexpr std::string_view event = "timed_out";
};

struct OrdersChanged : Orders {
  static constexpr std::string_view event = "orders";
};

struct Dequeued : OfSeat {
  static constexpr std::string_view event = "dequeued";
  Action action;
  std::string fate;
  std::string message;
};

struct Halted : OfEntity {
  static constexpr std::string_view event = "halted";
  std::string reason;
};

struct AwaitsContinue {
  static constexpr std::string_view event = "awaits_continue";
  bool awaits = false;
};

// A pack's script made it.
struct Custom {
  static constexpr std::string_view event = "custom";
  std::string name;
  // A JSON object.
  std::string data;
  // Its field `text`, which is for the log.
  std::string text;
};

struct ScriptFailed {
  static constexpr std::string_view event = "script_failed";
  std::string script;
};

struct Finished {
  static constexpr std::string_view event = "finished";
  std::optional<std::string> winner;
  std::string reason;
};

using Event = std::variant<Started, Tick, TurnOpened, TurnEnded, Order, Legal, Moved, Flew, DoorOpened, Attacked,
                           Missed, Cast, Fired, Cancelled, Interrupted, Dispelled, Used, PickedUp, Dropped, Hp, Settled,
                           Died, Revived, StatusAdded, StatusEnded, LevelUp, Chose, Changed, Spawned, Revised, Appeared,
                           Vanished, Removed, Sight, Wave, SeatChanged, TimedOut, OrdersChanged, Dequeued, Halted,
                           AwaitsContinue, Custom, ScriptFailed, Finished>;

}  // namespace event

using event::Event;

}  // namespace fray::protocol
