#pragma once

#include <concepts>

#include "fray/engine/world/world.hpp"

namespace fray::engine::v1 {

// Version 1's state, field by field, for its digests and for reading its saves.

// The same list serves a const value, to encode, and a changeable one, to decode.
template <class Value, class Type>
concept Is = std::same_as<std::remove_const_t<Value>, Type>;

void walk(auto& io, Is<Cell> auto& cell) { io(cell.x, cell.y); }
void walk(auto& io, Is<Point> auto& point) { io(point.x, point.y); }
void walk(auto& io, Is<Size> auto& size) { io(size.width, size.height); }
void walk(auto& io, Is<Run> auto& run) { io(run.first, run.length); }
void walk(auto& io, Is<Strip> auto& strip) { io(strip.first, strip.tiles); }
void walk(auto& io, Is<Health> auto& health) { io(health.hp, health.max_hp); }
void walk(auto& io, Is<Pace> auto& pace) { io(pace.speed, pace.energy, pace.since, pace.due); }
void walk(auto& io, Is<OpenTurn> auto& turn) { io(turn.seat, turn.actor, turn.actors); }
void walk(auto& io, Is<Outcome> auto& outcome) { io(outcome.winner, outcome.reason); }
void walk(auto& io, Is<Variable> auto& variable) { io(variable.name, std::get<int>(variable.value)); }
void walk(auto& io, Is<Datum> auto& datum) { io(datum.name, datum.value); }
void walk(auto& io, Is<Aim> auto& aim) { io(aim.cell, aim.target, aim.direction); }
void walk(auto& io, Is<Windup> auto& windup) { io(windup.slot, windup.aim, windup.fires); }
void walk(auto& io, Is<Deferred> auto& deferred) { io(deferred.caster, deferred.slot, deferred.aim); }
void walk(auto& io, Is<Pursuit> auto& pursuit) { io(pursuit.attacker, pursuit.victim, pursuit.to); }
void walk(auto& io, Is<Alias> auto& alias) { io(alias.id, alias.known_as, alias.sighted); }
void walk(auto& io, Is<OpenPrompt> auto& open) { io.named(open.prompt, &Pack::prompts); }

void walk(auto& io, Is<Count<Stat>> auto& stat) {
  io.named(stat.what, &Pack::stats);
  io(stat.count);
}

void walk(auto& io, Is<Count<Resource>> auto& held) {
  io.named(held.what, &Pack::resources);
  io(held.count);
}

void walk(auto& io, Is<Item> auto& stack) {
  io.named(stack.what, &Pack::items);
  io(stack.count);
}

void walk(auto& io, Is<Source> auto& source) {
  io(source.cause, source.by, source.slot);
  if (source.cause == Cause::skill) io.named(source.what, &Pack::skills);
  if (source.cause == Cause::item) io.named(source.what, &Pack::items);
  if (source.cause == Cause::object) io.named(source.what, &Pack::objects);
  if (source.cause == Cause::status || source.cause == Cause::reaction) io.named(source.what, &Pack::statuses);
  if (source.cause == Cause::choice) io.named(source.what, &Pack::prompts);
}

void walk(auto& io, Is<Factor> auto& factor) {
  io(factor.change, factor.asked, factor.source, factor.part, factor.critical, factor.absorbed, factor.blocked,
     factor.source_seen_by);
  io.named_or_null(factor.type, &Pack::damage_types);
}

void walk(auto& io, Is<Slot> auto& slot) {
  io.named(slot.skill, &Pack::skills);
  io(slot.active, slot.cooldown);
}

void walk(auto& io, Is<StatusInstance> auto& status) {
  io.named(status.kind, &Pack::statuses);
  io(status.by, status.turns, status.stacks, status.shield, status.trait);
}

void walk(auto& io, Is<Actor> auto& actor) {
  io.named(actor.kind, &Pack::actors);
  io(actor.ledger, actor.pool, actor.own_max_hp, actor.stats, actor.resources, actor.slots, actor.windups, actor.items,
     actor.statuses, actor.prompts, actor.experience, actor.kills, actor.vital, actor.last_seen_enemy, actor.variables,
     actor.ref);
}

void walk(auto& io, Is<Object> auto& object) {
  io.named(object.kind, &Pack::objects);
  io(object.owner, object.position, object.velocity, object.since, object.turned, object.born, object.pierced,
     object.bounced, object.touching, object.variables);
}

void walk(auto& io, Is<Pickup> auto& pickup) {
  io.named(pickup.item, &Pack::items);
  io(pickup.count);
}

void walk(auto& io, Is<Entity> auto& entity) {
  io(entity.id, entity.team, entity.seat, entity.at, entity.previous, entity.size, entity.pace, entity.draws,
     entity.starts, entity.leaving, entity.seen_by, entity.followed_by, entity.body);
}

void walk(auto& io, Is<Action> auto& action) {
  io(action.kind, action.direction, action.slot, action.item, action.actor, action.target, action.at, action.option,
     action.slots, action.aim);
}

void walk(auto& io, Is<Errand> auto& errand) {
  io(errand.actor, errand.goal, errand.turns, errand.hp, errand.foes_in_view, errand.prompts, errand.was_recovered);
}

void walk(auto& io, Is<SeatState> auto& seat) {
  io(seat.controller, seat.actor_class, seat.actors, seat.queue, seat.held, seat.errands);
}

void walk(auto& io, Is<Knowledge> auto& knowledge) {
  Box{{}, knowledge.memory.size()}.each_cell([&](Cell cell) { io(knowledge.memory[cell]); });
  io(knowledge.visible, knowledge.aliases, knowledge.last_alias);
}

// Version 1 wrote its one open turn as an optional, which has the bytes of a list of at most one.
void walk(auto& io, Is<Seating> auto& seating) { io(seating.seats, seating.open_turns, seating.unattended_steps); }

// A digest takes the entities one at a time, and leaves out the teams' knowledge, which follows from the rest.
void walk_all_but_entities_and_knowledge(auto& io, Is<World> auto& world) {
  io(world.seating());
  auto& acting = world.acting;
  io(acting.seat, acting.members, acting.waiting, acting.deferred, acting.pursuits, world.unsettled);
  io(world.phase, world.tick, world.clock, world.cut_off, world.awaits_continue, world.outcome, world.at_goal,
     world.seat_turns, world.waves_called, world.opened_doors, world.last_id, world.arriving, world.scripted_outcome,
     world.variables, world.draws);
}

}  // namespace fray::engine::v1
