#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "fray/engine/entity.hpp"

// What a step tells. Each event lists its fields once; the wire, recordings and digests are all written from that list.
namespace fray::engine {

enum class Ending : std::uint8_t { last_team, all_dead, stalemate };
constexpr auto names_of(Ending) { return name_list("last_team", "all_dead", "stalemate"); }

// An entity as it stood at the moment of an event.
using Portrait = std::shared_ptr<const Entity>;

void list_fields(const Factor& factor, auto& field) {
  field("effect", factor.change);
  field("source", factor.source.cause);
  field("name", factor.source.what);
  field("by", factor.source.by);
  field("slot", factor.source.slot);
  field("asked", factor.asked);
  field("applied", factor.applied);
  field("hp", factor.hp_after);
}

namespace event {

struct Started {
  static constexpr std::string_view name = "started";
  void fields(auto& /*field*/) const {}
};

struct Ticked {
  static constexpr std::string_view name = "tick";
  Tick tick;
  void fields(auto& field) const { field("tick", tick); }
};

struct TurnOpened {
  static constexpr std::string_view name = "turn";
  Seat seat;
  EntityId actor;
  void fields(auto& field) const {
    field("seat", seat);
    field("actor", actor);
  }
};

struct TurnEnded {
  static constexpr std::string_view name = "turn_ended";
  EntityId id;
  void fields(auto& field) const { field("id", id); }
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

struct SlotEvent {
  EntityId id;
  int slot;
  const Definition* skill;
  void fields(auto& field) const {
    field("id", id);
    field("slot", slot);
    field("skill", skill);
  }
};

struct Cast : SlotEvent {
  static constexpr std::string_view name = "cast";
};

struct Cancelled : SlotEvent {
  static constexpr std::string_view name = "cancelled";
};

struct Used {
  static constexpr std::string_view name = "used";
  EntityId id;
  const Definition* item;
  int left;
  void fields(auto& field) const {
    field("id", id);
    field("item", item);
    field("left", left);
  }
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

struct Settled {
  static constexpr std::string_view name = "settled";
  EntityId id;
  void fields(auto& field) const { field("id", id); }
};

struct Died {
  static constexpr std::string_view name = "died";
  EntityId id;
  void fields(auto& field) const { field("id", id); }
};

struct Spawned {
  static constexpr std::string_view name = "spawned";
  Portrait entity;
  void fields(auto& field) const { field("entity", *entity); }
};

// The entity as it is now that the open turn has been folded again.
struct Revised {
  static constexpr std::string_view name = "revised";
  Portrait entity;
  void fields(auto& field) const { field("entity", *entity); }
};

struct Removed {
  static constexpr std::string_view name = "removed";
  EntityId id;
  void fields(auto& field) const { field("id", id); }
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

}  // namespace event

using Event =
    std::variant<event::Started, event::Ticked, event::TurnOpened, event::TurnEnded, event::Moved, event::Attacked,
                 event::Cast, event::Cancelled, event::Used, event::HpChanged, event::Settled, event::Died,
                 event::Spawned, event::Revised, event::Removed, event::Finished>;

}  // namespace fray::engine
