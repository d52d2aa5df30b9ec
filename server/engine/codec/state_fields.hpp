#pragma once

#include <concepts>
#include <type_traits>

#include "fray/engine/codec/saved_turn.hpp"

// The state, field by field. Saving, restoring and digesting all go through these lists, so they cannot disagree.
//
// Each field has a tag, and is left out while it has its default: zero, empty, or the third argument. A new field takes
// the next tag of its list, and then changes no digest of a match that does not use it. Tags and defaults never change.
namespace fray::engine {

// The same list serves a const value, to encode, and a changeable one, to decode.
template <class Value, class Type>
concept Is = std::same_as<std::remove_const_t<Value>, Type>;

void list_tagged(auto& field, Is<Run> auto& run) {
  field(1, run.first);
  field(2, run.length);
}

void list_tagged(auto& field, Is<Strip> auto& strip) {
  field(1, strip.first);
  field(2, strip.tiles);
}

void list_tagged(auto& field, Is<Health> auto& health) {
  field(1, health.hp);
  field(2, health.max_hp);
}

void list_tagged(auto& field, Is<Pace> auto& pace) {
  field(1, pace.speed);
  field(2, pace.energy);
  field(3, pace.since);
  field(4, pace.due, never);
  field(5, pace.period);
  field(6, pace.first);
}

void list_tagged(auto& field, Is<OpenTurn> auto& turn) {
  field(1, turn.seat);
  field(2, turn.actor);
  field(3, turn.actors);
  field(4, turn.is_required);
}

void list_tagged(auto& field, Is<ChangedCell> auto& cell) {
  field(1, cell.at);
  field(2, cell.glyph);
}

void list_tagged(auto& field, Is<Outcome> auto& outcome) {
  field(1, outcome.winner);
  field(2, outcome.reason);
}

void list_tagged(auto& field, Is<Variable> auto& variable) {
  field(1, variable.name);
  field.any_of(2, variable.value);
}

void list_tagged(auto& field, Is<Datum> auto& datum) {
  field(1, datum.name);
  field(2, datum.value);
}

void list_tagged(auto& field, Is<Aim> auto& aim) {
  field(1, aim.cell);
  field(2, aim.target);
  field(3, aim.direction);
}

void list_tagged(auto& field, Is<Windup> auto& windup) {
  field(1, windup.slot);
  field(2, windup.aim);
  field(3, windup.fires);
}

void list_tagged(auto& field, Is<Deferred> auto& deferred) {
  field(1, deferred.caster);
  field(2, deferred.slot);
  field(3, deferred.aim);
}

void list_tagged(auto& field, Is<Pursuit> auto& pursuit) {
  field(1, pursuit.attacker);
  field(2, pursuit.victim);
  field(3, pursuit.to);
}

void list_tagged(auto& field, Is<Alias> auto& alias) {
  field(1, alias.id);
  field(2, alias.known_as);
  field(3, alias.sighted);
}

void list_tagged(auto& field, Is<OpenPrompt> auto& open) {
  field.named(1, open.prompt, &Pack::prompts);
  field(2, open.offered);
  field(3, open.candidates);
}

void list_tagged(auto& field, Is<Item> auto& item) {
  field.named(1, item.what, &Pack::items);
  field(2, item.count);
  field.named_or_null(3, item.zone, &Pack::zones);
  field(4, item.serial);
  field(5, item.variables);
}

void list_tagged(auto& field, Is<Modification> auto& it) {
  field(1, it.owner);
  if (it.owner == Owner::status) field.named(2, it.what, &Pack::statuses);
  if (it.owner == Owner::item) field.named(2, it.what, &Pack::items);
  if (it.owner == Owner::actor) field.named(2, it.what, &Pack::actors);
  if (it.owner == Owner::object) field.named(2, it.what, &Pack::objects);
  if (it.owner == Owner::damage_type) field.named(2, it.what, &Pack::damage_types);
  if (it.owner == Owner::stat) field.named(2, it.what, &Pack::stats);
  if (it.owner == Owner::terrain) field.named(2, it.what, &Pack::terrain);
  field(3, it.method);
  field(4, it.left);
  field(5, it.known_to, everyone);
}

void list_tagged(auto& field, Is<Count<Stat>> auto& stat) {
  field.named(1, stat.what, &Pack::stats);
  field(2, stat.count);
}

void list_tagged(auto& field, Is<Count<Resource>> auto& held) {
  field.named(1, held.what, &Pack::resources);
  field(2, held.count);
}

void list_tagged(auto& field, Is<Count<Ability>> auto& stack) {
  field.named(1, stack.what, &Pack::items);
  field(2, stack.count);
}

void list_tagged(auto& field, Is<Source> auto& source) {
  field(1, source.cause);
  field(2, source.by);
  field(3, source.slot);
  if (source.cause == Cause::skill) field.named(4, source.what, &Pack::skills);
  if (source.cause == Cause::item || source.cause == Cause::equipment) field.named(4, source.what, &Pack::items);
  if (source.cause == Cause::object) field.named(4, source.what, &Pack::objects);
  if (source.cause == Cause::status || source.cause == Cause::reaction) field.named(4, source.what, &Pack::statuses);
  if (source.cause == Cause::choice) field.named(4, source.what, &Pack::prompts);
  if (source.cause == Cause::terrain) field.named(4, source.what, &Pack::terrain);
}

void list_tagged(auto& field, Is<Factor> auto& factor) {
  field(1, factor.change);
  field(2, factor.asked);
  field(3, factor.source);
  field(4, factor.part);
  field.named_or_null(5, factor.type, &Pack::damage_types);
  field(6, factor.critical);
  field(7, factor.absorbed);
  field(8, factor.blocked);
  field(9, factor.source_seen_by, everyone);
  field.only_in_saves(10, factor.modifications);
}

void list_tagged(auto& field, Is<Slot> auto& slot) {
  field.named(1, slot.skill, &Pack::skills);
  field(2, slot.active);
  field(3, slot.cooldown);
  field(4, slot.is_forgotten);
}

void list_tagged(auto& field, Is<StatusInstance> auto& status) {
  field.named(1, status.kind, &Pack::statuses);
  field(2, status.by);
  field(3, status.turns);
  field(4, status.stacks, 1);
  field(5, status.shield);
  field(6, status.trait);
  field(7, status.is_of_aura);
}

void list_tagged(auto& field, Is<Actor> auto& actor) {
  field.named(1, actor.kind, &Pack::actors);
  field(2, actor.ledger);
  field(3, actor.pool);
  field(4, actor.own_max_hp);
  field(5, actor.stats);
  field(6, actor.resources);
  field(7, actor.slots);
  field(8, actor.windups);
  field(9, actor.items);
  field(10, actor.statuses);
  field(11, actor.prompts);
  field(12, actor.experience);
  field(13, actor.kills);
  field(14, actor.vital);
  field(15, actor.last_seen_enemy);
  field(16, actor.variables);
  field(17, actor.ref);
  field(18, actor.swapped_in);
  field(19, actor.last_serial);
  field(20, actor.in_reserve);
}

void list_tagged(auto& field, Is<Object> auto& object) {
  field.named(1, object.kind, &Pack::objects);
  field(2, object.owner);
  field(3, object.position);
  field(4, object.velocity);
  field(5, object.since);
  field(6, object.turned);
  field(7, object.born);
  field(8, object.pierced);
  field(9, object.bounced);
  field(10, object.touching);
  field(11, object.variables);
}

void list_tagged(auto& field, Is<Pickup> auto& pickup) {
  field.named(1, pickup.item, &Pack::items);
  field(2, pickup.count);
  field(3, pickup.variables);
}

void list_tagged(auto& field, Is<Entity> auto& entity) {
  field(1, entity.id);
  field(2, entity.team, no_team);
  field(3, entity.seat);
  field(4, entity.at);
  field(5, entity.previous);
  field(6, entity.size, Size{1, 1});
  field(7, entity.pace);
  field(8, entity.draws);
  field(9, entity.starts, never);
  field(10, entity.leaving);
  field(11, entity.seen_by, everyone);
  field(12, entity.followed_by, everyone);
  field(13, entity.body);
  field(14, entity.keeper);
}

void list_tagged(auto& field, Is<Action> auto& action) {
  field(1, action.kind);
  field(2, action.direction);
  field(3, action.slot);
  field(4, action.item);
  field(5, action.actor);
  field(6, action.target);
  field(7, action.at);
  field(8, action.option);
  field(9, action.slots);
  field(10, action.aim);
  field(11, action.zone);
  field(12, action.index);
  field(13, action.into);
}

void list_tagged(auto& field, Is<Errand> auto& errand) {
  field(1, errand.actor);
  field(2, errand.goal);
  field(3, errand.turns);
  field(4, errand.hp);
  field(5, errand.foes_in_view);
  field(6, errand.prompts);
  field(7, errand.was_recovered);
  field(8, errand.route);
  field(9, errand.waited);
  field(10, errand.explores);
  field(11, errand.leader);
}

void list_tagged(auto& field, Is<SealedChoice> auto& choice) {
  field(1, choice.action);
  field(2, choice.is_closing);
}

void list_tagged(auto& field, Is<SeatState> auto& seat) {
  field(1, seat.controller);
  field(2, seat.actor_class);
  field(3, seat.actors);
  field(4, seat.queue);
  field(5, seat.held);
  field(6, seat.errands);
  field(7, seat.free_actions);
  field(8, seat.ticks_behind);
  field(9, seat.choices);
  field(10, seat.answer);
}

void list_tagged(auto& field, Is<Seating> auto& seating) {
  field(1, seating.seats);
  field(2, seating.open_turns);
  field(3, seating.unattended_steps);
}

void list_tagged(auto& field, Is<Acting> auto& acting) {
  field(1, acting.seat);
  field(2, acting.members);
  field(3, acting.waiting);
  field(4, acting.deferred);
  field(5, acting.pursuits);
  field(6, acting.marched);
}

void list_tagged(auto& field, Is<Contact> auto& contact) {
  field(1, contact.with);
  field(2, contact.turns);
  field(3, contact.is_by_effect);
}

void list_tagged(auto& field, Is<SeatClock> auto& clock) {
  field(1, clock.now);
  field(2, clock.shown);
  field(3, clock.group);
  field(4, clock.is_in_fight);
  field(5, clock.contacts);
  field(6, clock.turn);
  field(7, clock.turn_tick);
  field(8, clock.unsettled);
}

void list_tagged(auto& field, Is<Progress> auto& progress) {
  field(1, progress.phase);
  field(2, progress.tick);
  field(3, progress.clock);
  field(4, progress.cut_off);
  field(5, progress.awaits_continue);
  field(6, progress.outcome);
  field(7, progress.at_goal);
  field(8, progress.scripted_outcome);
  field(9, progress.variables);
  field(10, progress.draws);
  field(11, progress.seat_turns);
  field(12, progress.waves_called);
  field(13, progress.last_id);
  field(14, progress.crowded_at);
  field(15, progress.furthest_tick);
  field(16, progress.rounds_begun);
  field(17, progress.is_round_over);
  field(18, progress.opened_at);
  field(19, progress.opened_for, no_team);
}

// Without the entities, which a digest takes one at a time, and without what only a save holds: the usage, and the
// teams' knowledge, which follows from the rest.
void list_tagged(auto& field, Is<State> auto& state) {
  field(1, state.progress());
  field(2, state.seating());
  field(3, state.acting);
  field(4, state.unsettled);
  field(5, state.opened_doors);
  field(6, state.arriving);
  field(7, state.clocks);
  field(8, state.changed_cells);
}

void list_tagged(auto& field, Is<ScriptBudget> auto& budget) {
  field(1, budget.work);
  field(2, budget.calls_within);
  field(3, budget.is_exhausted);
}

void list_tagged(auto& field, Is<TurnUsage> auto& usage) {
  field(1, usage.scripts);
  field(2, usage.reactions);
  field(3, usage.items_moved);
}

void list_tagged(auto& field, Is<Facts> auto& facts) {
  field(1, facts.cut);
  field(2, facts.exhausted);
}

// Playing it again gives the rest.
void list_tagged(auto& field, Is<Move> auto& move) {
  field(1, move.kind);
  field(2, move.seat);
  field(3, move.past.action);
  field(4, move.past.is_cancellable);
  field(5, move.past.reveals_something);
  field(6, move.past.touched_unseen);
  field(7, move.amount);
  field(8, move.last_id);
  field(9, move.ids);
  field(10, move.facts);
  field(11, move.is_dependent);
  field(12, move.actor_class);
}

void list_tagged(auto& field, Is<SavedTurn> auto& turn) {
  field(1, turn.actions);
  field(2, turn.facts);
  field(3, turn.seating);
  field(4, turn.moves);
  field(5, turn.progress);
}

template <class Value, class Codec>
concept Tagged = requires(Codec& field, Value& value) { list_tagged(field, value); };

// These are written as two numbers, without tags.
template <class Value>
concept Pair = Is<Value, Cell> || Is<Value, Point> || Is<Value, Size>;

}  // namespace fray::engine
