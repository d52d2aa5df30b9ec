#include "fray/client/model.hpp"

#include <algorithm>

#include "fray/protocol/patches.hpp"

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

void erase(State& state, int id) {
  if (find_in(state.entities, id) != nullptr) state.entities.erase(place_of(state.entities, id));
}

void draw(State& state, protocol::Cell at, std::string_view tiles) {
  const auto [x, y] = at;
  if (y < 0 || y >= std::ssize(state.map) || x < 0 || x > std::ssize(state.map[y]) - std::ssize(tiles)) return;
  state.map[y].replace(x, tiles.size(), tiles);
}

void close_turn(State& state) {
  state.turn.reset();
  state.turns.clear();
  state.legal.clear();
}

void change(Entity& entity, const event::Changed& changed) { protocol::apply_patch(entity, changed); }
void change(Entity& entity, const event::Settled& /*settled*/) { entity.ledger.clear(); }
void change(Entity& entity, const event::Died& /*died*/) { entity.alive = false; }
void change(Entity& entity, const event::Revived& /*revived*/) { entity.alive = true; }

void change(Entity& entity, const event::Moved& moved) {
  entity.previous = moved.from;
  entity.at = {static_cast<double>(moved.to[0]), static_cast<double>(moved.to[1])};
}

void change(Entity& entity, const event::Flew& flew) {
  entity.at = flew.at;
  entity.velocity = flew.velocity;
  entity.since = flew.since;
}

void change(Entity& entity, const event::Hp& hp) {
  entity.ledger.push_back(static_cast<const protocol::Factor&>(hp));
  entity.hp = hp.hp;
  entity.max_hp = hp.max_hp;
}

void change(State& state, const event::Started& /*started*/) { state.status = "running"; }
void change(State& state, const event::Tick& tick) { state.tick = tick.tick; }
void change(State& state, const event::TurnOpened& turn) {
  state.turn = static_cast<const protocol::Turn&>(turn);
  state.turns = {*state.turn};
}

void change(State& state, const event::Turns& open) {
  state.turns = open.turns;
  state.fights = open.fights;
}

void change(State& state, const event::TurnEnded& /*ended*/) { close_turn(state); }
void change(State& state, const event::Order& order) { state.order = order.ids; }
void change(State& state, const event::Legal& legal) { state.legal = legal.actions; }
void change(State& state, const event::DoorOpened& door) { draw(state, door.at, "'"); }
void change(State& state, const event::TerrainChanged& changed) { draw(state, changed.at, changed.tile); }

void change(State& state, const event::PhaseBegan& began) {
  state.round = began.round;
  state.phase = began.team;
}
void change(State& state, const event::Spawned& spawned) { put(state, spawned.entity); }
void change(State& state, const event::Revised& revised) { put(state, revised.entity); }
void change(State& state, const event::Appeared& appeared) { put(state, appeared.entity); }
void change(State& state, const event::Vanished& vanished) { erase(state, vanished.id); }
void change(State& state, const event::Removed& removed) { erase(state, removed.id); }
void change(State& state, const event::Wave& wave) { state.wave = wave.wave; }
void change(State& state, const event::Variables& news) { state.variables = news.variables; }
void change(State& state, const event::AwaitsContinue& news) { state.awaits_continue = news.awaits; }

void change(State& state, const event::Sight& sight) {
  state.visible = sight.visible;
  for (const event::Strip& strip : sight.terrain) draw(state, strip.at, strip.tiles);
}

void change(State& state, const event::Markers& found) {
  const auto key_of = [](const protocol::Marker& marker) { return std::pair(marker.floor, marker.id); };
  for (const protocol::Marker& marker : found.markers) {
    const auto place = std::ranges::lower_bound(state.markers, key_of(marker), {}, key_of);
    if (place == state.markers.end() || key_of(*place) != key_of(marker)) state.markers.insert(place, marker);
  }
}

void change(State& state, const event::SeatChanged& changed) {
  if (changed.seat >= 0 && changed.seat < std::ssize(state.controls)) state.controls[changed.seat] = changed.control;
}

void change(State& state, const event::OrdersChanged& changed) {
  const auto orders = std::ranges::find(state.orders, changed.seat, &protocol::Orders::seat);
  if (orders != state.orders.end()) *orders = static_cast<const protocol::Orders&>(changed);
}

void change(State& state, const event::Finished& finished) {
  close_turn(state);
  state.status = "finished";
  state.winner = finished.winner;
  state.reason = finished.reason;
  state.awaits_continue = false;
  state.order.clear();
  state.fights.clear();
}

// An event with no overload above changes nothing: what it did to an actor comes in a `changed`.
template <class Kind>
void change(State& state, const Kind& other) {
  if constexpr (requires(Entity& entity) { change(entity, other); }) {
    if (Entity* entity = find_in(state.entities, other.id)) change(*entity, other);
  }
}

}  // namespace

void apply_event(State& state, const protocol::Event& event) {
  std::visit([&](const auto& which) { change(state, which); }, event);
}

const Entity* find_entity(const State& state, int id) { return find_in(state.entities, id); }

}  // namespace fray::client
