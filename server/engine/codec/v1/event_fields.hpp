#pragma once

#include <concepts>
#include <span>
#include <variant>

#include "fray/engine/model/events.hpp"

// The events that version 1's digests and recordings hold, with the fields that they then had.
namespace fray::engine::v1 {

template <class Kind, class... Kinds>
concept OneOf = (std::same_as<Kind, Kinds> || ...);

inline constexpr Aspects known_aspects = (1 << 11) - 1;

void list(const Factor& it, auto& field) {
  field("effect", it.change);
  field("source", it.source.cause);
  field("name", it.source.what);
  field("by", it.source.by);
  field("slot", it.source.slot);
  field("type", it.type);
  field("critical", if_any(it.critical));
  field("asked", it.asked);
  field("absorbed", if_any(it.absorbed));
  field("blocked", if_any(it.blocked));
  field("applied", it.applied);
  field("hp", it.hp_after);
}

void list(const event::Started& /*it*/, auto& /*field*/) {}
void list(const event::Ticked& it, auto& field) { field("tick", it.tick); }
void list(const event::DoorOpened& it, auto& field) { field("at", it.at); }
void list(const event::WaveCalled& it, auto& field) { field("wave", it.wave); }
void list(const event::AwaitsContinue& it, auto& field) { field("awaits", it.awaits); }
void list(const event::ScriptFailed& it, auto& field) { field("script", it.script); }

void list(const OneOf<event::TurnEnded, event::TimedOut, event::OrdersChanged> auto& it, auto& field) {
  field("seat", it.seat);
}

void list(const OneOf<event::Settled, event::Died, event::Revived, event::Removed> auto& it, auto& field) {
  field("id", it.id);
}

void list(const OneOf<event::Spawned, event::Revised> auto& it, auto& field) { field("entity", *it.entity); }

void list(const event::TurnOpened& it, auto& field) {
  field("seat", it.seat);
  field("actor", it.actor);
  if (it.actors.size() > 1) field("actors", it.actors);
}

void list(const event::Moved& it, auto& field) {
  field("id", it.id);
  field("from", it.from);
  field("to", it.to);
}

void list(const event::Flew& it, auto& field) {
  field("id", it.id);
  field("at", it.at);
  field("velocity", it.velocity);
  field("since", it.since);
}

void list(const event::Attacked& it, auto& field) {
  field("id", it.id);
  field("target", it.target);
  field("counter", it.counter);
}

void list(const event::Missed& it, auto& field) {
  field("id", it.id);
  field("by", it.by.value);
}

void list(const OneOf<event::Cast, event::Fired> auto& it, auto& field) {
  field("id", it.id);
  field("slot", it.slot);
  field("skill", it.skill);
  field("target", it.target.value);
  field("at", it.at.value);
  field("dir", it.dir);
}

void list(const OneOf<event::Cancelled, event::Interrupted> auto& it, auto& field) {
  field("id", it.id);
  field("slot", it.slot);
  field("skill", it.skill);
}

void list(const event::Used& it, auto& field) {
  field("id", it.id);
  field("item", it.item);
  field("left", it.left.value);
}

void list(const OneOf<event::PickedUp, event::Dropped> auto& it, auto& field) {
  field("id", it.id);
  field("item", it.item);
  field("count", it.count);
}

void list(const event::HpChanged& it, auto& field) {
  field("id", it.id);
  list(it.factor, field);
  field("max_hp", it.max_hp);
}

void list(const event::Dispelled& it, auto& field) {
  field("id", it.id);
  field("skill", it.skill);
}

void list(const OneOf<event::StatusAdded, event::StatusEnded> auto& it, auto& field) {
  field("id", it.id);
  field("status", it.status);
}

void list(const event::LevelledUp& it, auto& field) {
  field("id", it.id);
  field("level", it.level);
}

void list(const event::Chose& it, auto& field) {
  field("id", it.id);
  field("prompt", it.prompt);
  field("option", it.option);
}

void list(const event::Changed& it, auto& field) {
  field("id", it.id);
  field("aspects", it.aspects & known_aspects);
}

void list(const event::SeatChanged& it, auto& field) {
  field("seat", it.seat);
  field("control", it.control);
}

void list(const event::Dequeued& it, auto& field) {
  field("seat", it.seat);
  field("action", it.action);
  field("fate", it.fate);
}

void list(const event::Halted& it, auto& field) {
  field("id", it.id);
  field("reason", it.reason);
}

void list(const event::Custom& it, auto& field) {
  field("name", it.kind);
  field("data", it.data);
}

void list(const event::Finished& it, auto& field) {
  field("winner", it.winner);
  field("reason", it.reason);
}

// Visits those that have a list here.
void each_event(std::span<const AddressedEvent> events, auto&& visit) {
  for (const AddressedEvent& addressed : events) {
    const auto* changed = std::get_if<event::Changed>(&addressed.event);
    if (changed != nullptr && (changed->aspects & known_aspects) == 0) continue;
    std::visit(
        [&](const auto& event) {
          if constexpr (requires { list(event, visit); }) visit(event);
        },
        addressed.event);
  }
}

}  // namespace fray::engine::v1
