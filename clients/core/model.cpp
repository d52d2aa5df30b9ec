#include "fray/client/model.hpp"

#include <algorithm>

namespace fray::client {
namespace {

namespace event = protocol::event;
using protocol::Entity;
using protocol::State;

auto place_of(auto& entities, int id) { return std::ranges::lower_bound(entities, id, {}, &Entity::id); }

auto* find_in(auto& entities, int id) {
  const auto place = place_of(entities, id);
  return place != entities.end() && place->id == id ? &*place : nullptr;
}

void put(State& state, const Entity& entity) {
  if (Entity* known = find_in(state.entities, entity.id)) {
    *known = entity;
  } else {
    state.entities.insert(place_of(state.entities, entity.id), entity);
  }
}

void set_active(Entity& entity, int slot, bool active) {
  if (slot >= 0 && slot < std::ssize(entity.skills)) entity.skills[slot].active = active;
}

void close_turn(State& state) {
  state.turn.reset();
  state.legal.clear();
}

void change(Entity& /*entity*/, const event::Attacked& /*attacked*/) {}
void change(Entity& entity, const event::Cast& cast) { set_active(entity, cast.slot, true); }
void change(Entity& entity, const event::Cancelled& cancelled) { set_active(entity, cancelled.slot, false); }
void change(Entity& entity, const event::Settled& /*settled*/) { entity.ledger.clear(); }
void change(Entity& entity, const event::Died& /*died*/) { entity.alive = false; }

void change(Entity& entity, const event::Moved& moved) {
  entity.previous = moved.from;
  entity.at = moved.to;
}

void change(Entity& entity, const event::Used& used) {
  const auto stack = std::ranges::find(entity.items, used.item, &protocol::Ability::name);
  if (stack == entity.items.end()) return;
  stack->count = used.left;
  if (used.left == 0) entity.items.erase(stack);
}

void change(Entity& entity, const event::Hp& hp) {
  entity.ledger.push_back(static_cast<const protocol::Factor&>(hp));
  entity.hp = hp.hp;
  entity.max_hp = hp.max_hp;
  // Death has an event of its own; coming back shows only as HP above zero.
  if (hp.hp > 0) entity.alive = true;
}

void change(State& state, const event::Started& /*started*/) { state.status = "running"; }
void change(State& state, const event::Tick& tick) { state.tick = tick.tick; }
void change(State& state, const event::TurnOpened& turn) { state.turn = protocol::Turn{turn.seat, turn.actor}; }
void change(State& state, const event::Legal& legal) { state.legal = legal.actions; }
void change(State& state, const event::Spawned& spawned) { put(state, spawned.entity); }
void change(State& state, const event::Revised& revised) { put(state, revised.entity); }

void change(State& state, const event::Removed& removed) {
  if (find_in(state.entities, removed.id) != nullptr) state.entities.erase(place_of(state.entities, removed.id));
}

void change(State& state, const event::TurnEnded& ended) {
  close_turn(state);
  Entity* entity = find_in(state.entities, ended.id);
  if (entity == nullptr) return;
  for (protocol::Ability& skill : entity->skills) skill.active = false;
}

void change(State& state, const event::Finished& finished) {
  close_turn(state);
  state.status = "finished";
  state.winner = finished.winner;
  state.reason = finished.reason;
}

// The other events change only the entity that they name.
void change(State& state, const auto& about_one) {
  if (Entity* entity = find_in(state.entities, about_one.id)) change(*entity, about_one);
}

}  // namespace

void apply(State& state, const protocol::Event& event) {
  std::visit([&](const auto& which) { change(state, which); }, event);
}

const Entity* find_entity(const State& state, int id) { return find_in(state.entities, id); }

}  // namespace fray::client
