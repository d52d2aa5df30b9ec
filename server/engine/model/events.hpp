#pragma once

#include "fray/engine/model/event_shapes.hpp"
#include "fray/engine/model/knowledge.hpp"
#include "fray/engine/model/seat.hpp"
#include "fray/engine/model/seat_clock.hpp"

// What a step tells. Each event lists its fields once, for the wire, recordings and digests. Those of version 1 have a
// frozen list of their own.
namespace fray::engine {
namespace event {

struct Started {
  static constexpr std::string_view name = "started";
  void fields(auto& /*field*/) const {}
};

struct Ticked {
  static constexpr std::string_view name = "tick";
  Tick tick;
  // Under loose turns: whose tick it now is, and whether it is the scenario's.
  Seats seats = all_seats;
  bool is_furthest = true;
  void fields(auto& field) const { field("tick", tick); }
};

struct TurnOpened : OpenTurn {
  static constexpr std::string_view name = "turn";
  Teams actors_seen_by = everyone;
  void fields(auto& field) const {
    field("seat", seat);
    field("actor", Only<EntityId>{actor, actors_seen_by});
    if (actors.size() > 1) field("actors", Only<std::span<const EntityId>>{actors, actors_seen_by});
    field("required", Only<std::optional<bool>>{if_any(is_required), actors_seen_by});
  }
};

struct TurnEnded {
  static constexpr std::string_view name = "turn_ended";
  Seat seat;
  void fields(auto& field) const { field("seat", seat); }
};

struct Moved {
  static constexpr std::string_view name = "moved";
  EntityId id;
  Cell from;
  Cell to;
  void fields(auto& field) const {
    field("id", id);
    field("from", from);
    field("to", to);
  }
};

// An object's course changed.
struct Flew {
  static constexpr std::string_view name = "flew";
  EntityId id;
  Point at;
  Point velocity;
  Tick since;
  void fields(auto& field) const {
    field("id", id);
    field("at", at);
    field("velocity", velocity);
    field("since", since);
  }
};

struct DoorOpened {
  static constexpr std::string_view name = "door_opened";
  Cell at;
  void fields(auto& field) const { field("at", at); }
};

struct Attacked {
  static constexpr std::string_view name = "attacked";
  EntityId id;
  EntityId target;
  bool counter;
  void fields(auto& field) const {
    field("id", id);
    field("target", target);
    field("counter", counter);
  }
};

// `id` is the one who was missed.
struct Missed {
  static constexpr std::string_view name = "missed";
  EntityId id;
  Only<EntityId> by;
  void fields(auto& field) const {
    field("id", id);
    field("by", by);
  }
};

// What the entity did needed room that was not there.
struct NoRoom : OfEntity {
  static constexpr std::string_view name = "no_room";
};

struct Cast : OfAimedSlot {
  static constexpr std::string_view name = "cast";
};

// A skill that waited takes effect.
struct Fired : OfAimedSlot {
  static constexpr std::string_view name = "fired";
};

struct Cancelled : OfSlot {
  static constexpr std::string_view name = "cancelled";
};

struct Interrupted : OfSlot {
  static constexpr std::string_view name = "interrupted";
};

struct Used {
  static constexpr std::string_view name = "used";
  EntityId id;
  const Definition* item;
  Only<int> left;
  void fields(auto& field) const {
    field("id", id);
    field("item", item);
    field("left", left);
  }
};

struct PickedUp : OfItem {
  static constexpr std::string_view name = "picked_up";
};

struct Dropped : OfItem {
  static constexpr std::string_view name = "dropped";
};

struct HpChanged {
  static constexpr std::string_view name = "hp";
  EntityId id;
  Factor factor;
  Hp max_hp;
  void fields(auto& field) const {
    field("id", id);
    list_fields(factor, field);
    field("max_hp", max_hp);
  }
};

struct Dispelled {
  static constexpr std::string_view name = "dispelled";
  EntityId id;
  const Definition* skill;
  void fields(auto& field) const {
    field("id", id);
    field("skill", skill);
  }
};

struct Settled : OfEntity {
  static constexpr std::string_view name = "settled";
};

struct Died : OfEntity {
  static constexpr std::string_view name = "died";
};

struct Revived : OfEntity {
  static constexpr std::string_view name = "revived";
};

struct StatusAdded : OfStatus {
  static constexpr std::string_view name = "status_added";
};

struct StatusEnded : OfStatus {
  static constexpr std::string_view name = "status_ended";
};

struct LevelledUp {
  static constexpr std::string_view name = "level_up";
  EntityId id;
  int level;
  void fields(auto& field) const {
    field("id", id);
    field("level", level);
  }
};

struct Chose {
  static constexpr std::string_view name = "chose";
  EntityId id;
  const Definition* prompt;
  int option;
  void fields(auto& field) const {
    field("id", id);
    field("prompt", prompt);
    field("option", option);
  }
};

// Comes last in a step. A view writes those aspects as they now stand.
struct Changed {
  static constexpr std::string_view name = "changed";
  EntityId id;
  Aspects aspects;
  void fields(auto& field) const {
    field("id", id);
    field("aspects", aspects);
  }
};

struct Spawned : OfEntityCopy {
  static constexpr std::string_view name = "spawned";
};

// The entity as it is now that the open turn has been played again.
struct Revised : OfEntityCopy {
  static constexpr std::string_view name = "revised";
};

struct Appeared : OfEntityCopy {
  static constexpr std::string_view name = "appeared";
};

struct Vanished : OfEntity {
  static constexpr std::string_view name = "vanished";
};

struct Removed : OfEntity {
  static constexpr std::string_view name = "removed";
};

// All that a team now sees, and the tiles among them that it did not know.
struct Sighted {
  static constexpr std::string_view name = "sight";
  std::vector<Run> visible;
  std::vector<Strip> terrain;
  void fields(auto& field) const {
    field("visible", visible);
    field("terrain", terrain);
  }
};

struct WaveCalled {
  static constexpr std::string_view name = "wave";
  int wave;
  void fields(auto& field) const { field("wave", wave); }
};

struct SeatChanged {
  static constexpr std::string_view name = "seat";
  Seat seat;
  Controller control;
  void fields(auto& field) const {
    field("seat", seat);
    field("control", control);
  }
};

struct TimedOut {
  static constexpr std::string_view name = "timed_out";
  Seat seat;
  void fields(auto& field) const { field("seat", seat); }
};

// A view writes the seat's orders as they stand at the end of the step.
struct OrdersChanged {
  static constexpr std::string_view name = "orders";
  Seat seat;
  void fields(auto& field) const { field("seat", seat); }
};

struct Dequeued {
  static constexpr std::string_view name = "dequeued";
  Seat seat;
  Action action;
  Fate fate;
  // Why it was refused, in the words of an error. No digest or recording holds it.
  std::string message;
  void fields(auto& field) const {
    field("seat", seat);
    field("action", action);
    field("fate", fate);
    field("message", Wording{message});
  }
};

struct Halted {
  static constexpr std::string_view name = "halted";
  EntityId id;
  Halt reason;
  void fields(auto& field) const {
    field("id", id);
    field("reason", reason);
  }
};

struct AwaitsContinue {
  static constexpr std::string_view name = "awaits_continue";
  bool awaits;
  void fields(auto& field) const { field("awaits", awaits); }
};

struct Custom {
  static constexpr std::string_view name = "custom";
  std::string kind;
  // In name order.
  std::vector<Datum> data;

  void fields(auto& field) const {
    field("name", kind);
    field("data", data);
  }
};

struct ScriptFailed {
  static constexpr std::string_view name = "script_failed";
  const Definition* script;

  void fields(auto& field) const { field("script", script); }
};

struct ItemMoved {
  static constexpr std::string_view name = "item_moved";
  EntityId id;
  Transfer how;
  Only<const Definition*> item;
  Only<Titled> from;
  Only<Titled> into;
  Only<EntityId> target;

  void fields(auto& field) const {
    field("id", id);
    field("how", how);
    field("item", item);
    field("from", from);
    field("into", into);
    field("target", target);
  }
};

struct Shuffled {
  static constexpr std::string_view name = "shuffled";
  EntityId id;
  Titled zone;

  void fields(auto& field) const {
    field("id", id);
    field("zone", zone);
  }
};

struct Reserved : OfEntity {
  static constexpr std::string_view name = "reserved";
};

struct Deployed : OfEntity {
  static constexpr std::string_view name = "deployed";
};

// A view writes the match's variables as they stand at the end of the step.
struct VariablesChanged {
  static constexpr std::string_view name = "variables";

  void fields(auto& /*field*/) const {}
};

struct PhaseBegan {
  static constexpr std::string_view name = "phase";
  Tick round;
  // `no_team` for a simultaneous round.
  Team team;

  void fields(auto& field) const {
    field("round", round);
    if (team != no_team) field("team", team);
  }
};

struct Resolving {
  static constexpr std::string_view name = "resolving";

  void fields(auto& /*field*/) const {}
};

struct ChoiceDropped {
  static constexpr std::string_view name = "choice_dropped";
  EntityId id;
  // Why, in the words of an error.
  Only<std::string> message;

  void fields(auto& field) const {
    field("id", id);
    field("message", Only<Wording>{{message.value}, message.audience});
  }
};

struct Marched : OfEntity {
  static constexpr std::string_view name = "marched";
};

struct MarchCancelled : OfEntity {
  static constexpr std::string_view name = "march_cancelled";
};

struct TerrainChanged {
  static constexpr std::string_view name = "terrain";
  Cell at;
  std::string tile;

  void fields(auto& field) const {
    field("at", at);
    field("tile", tile);
  }
};

struct Finished {
  static constexpr std::string_view name = "finished";
  std::optional<Team> winner;
  Ending reason;
  void fields(auto& field) const {
    field("winner", winner);
    field("reason", reason);
  }
};

using Any =
    std::variant<Started, Ticked, TurnOpened, TurnEnded, Moved, Flew, DoorOpened, Attacked, Missed, Cast, Fired,
                 Cancelled, Interrupted, Used, PickedUp, Dropped, HpChanged, Dispelled, Settled, Died, Revived,
                 StatusAdded, StatusEnded, LevelledUp, Chose, Changed, Spawned, Revised, Appeared, Vanished, Removed,
                 Sighted, WaveCalled, SeatChanged, TimedOut, OrdersChanged, Dequeued, Halted, AwaitsContinue, Custom,
                 ScriptFailed, Finished, NoRoom, ItemMoved, Shuffled, Reserved, Deployed, VariablesChanged, PhaseBegan,
                 Resolving, ChoiceDropped, Marched, MarchCancelled, TerrainChanged>;

}  // namespace event

using Event = event::Any;

// These only follow from what the others do, and are no news to one who sees everything.
inline bool is_of_sight(const Event& event) {
  return std::holds_alternative<event::Sighted>(event) || std::holds_alternative<event::Appeared>(event) ||
         std::holds_alternative<event::Vanished>(event);
}

// An event, and the teams that may hear of it.
struct AddressedEvent {
  template <class Kind>
  AddressedEvent(Kind&& what, Teams hearers) : event(std::forward<Kind>(what)), audience(hearers) {}

  Event event;
  Teams audience;
};

}  // namespace fray::engine
