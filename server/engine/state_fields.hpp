#pragma once

#include <concepts>
#include <type_traits>

#include "fray/engine/input.hpp"
#include "fray/engine/world.hpp"

// The mutable state, field by field. Saving, restoring and digesting all walk these lists, so they cannot disagree.
// Changing a list changes every digest, which takes a new rules version.
namespace fray::engine {

// The same list serves a const value, to encode, and a mutable one, to decode.
template <class Value, class Type>
concept Is = std::same_as<std::remove_const_t<Value>, Type>;

void walk(auto& io, Is<Cell> auto& cell) { io(cell.x, cell.y); }
void walk(auto& io, Is<Size> auto& size) { io(size.width, size.height); }
void walk(auto& io, Is<Health> auto& health) { io(health.hp, health.max_hp); }
void walk(auto& io, Is<Pace> auto& pace) { io(pace.speed, pace.energy, pace.since, pace.due); }
void walk(auto& io, Is<OpenTurn> auto& turn) { io(turn.seat, turn.actor); }
void walk(auto& io, Is<Outcome> auto& outcome) { io(outcome.winner, outcome.reason); }

void walk(auto& io, Is<Factor> auto& factor) {
  auto& source = factor.source;
  io(factor.change, factor.asked, factor.part, factor.blocked, source.cause, source.by, source.slot);
  if (source.cause == Cause::skill) io.named(source.what, &Pack::skills);
  if (source.cause == Cause::item) io.named(source.what, &Pack::items);
}

void walk(auto& io, Is<Slot> auto& slot) {
  io.named(slot.skill, &Pack::skills);
  io(slot.active);
}

void walk(auto& io, Is<ItemStack> auto& stack) {
  io.named(stack.item, &Pack::items);
  io(stack.count);
}

void walk(auto& io, Is<Actor> auto& actor) {
  io.named(actor.kind, &Pack::actors);
  io(actor.ledger, actor.slots, actor.items);
}

void walk(auto& io, Is<Entity> auto& entity) {
  io(entity.id, entity.team, entity.seat, entity.at, entity.previous, entity.size, entity.pace, entity.draws,
     entity.body);
}

void walk(auto& io, Is<Action> auto& action) {
  io(action.kind, action.direction, action.slot, action.item, action.actor);
}

// The entities are left to the caller, since a digest takes them one at a time.
void walk_all_but_entities(auto& io, Is<World> auto& world) {
  io(world.status, world.tick, world.turn, world.outcome, world.unattended_steps, world.last_id, world.arriving,
     world.leaving);
}

}  // namespace fray::engine
