#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "fray/engine/events.hpp"
#include "fray/engine/turn_queue.hpp"

namespace fray::engine {

enum class Status : std::uint8_t { waiting, running, finished };
constexpr auto names_of(Status) { return name_list("waiting", "running", "finished"); }

// All that a battle starts from.
struct Setup {
  std::shared_ptr<const Pack> pack;
  std::shared_ptr<const Scenario> scenario;
  DiceKey key{};
};

struct OpenTurn {
  Seat seat{};
  EntityId actor = EntityId::none;
};

struct Outcome {
  std::optional<Team> winner;
  Ending reason = Ending::stalemate;
};

// Who is alive, counted so that the outcome can be checked after every turn.
struct Census {
  std::vector<int> by_team;
  int teams = 0;
  int seated = 0;
};

// The state that the rules work on. A copy is a battle of its own.
struct World {
  explicit World(Setup origin);

  const Pack& pack() const { return *setup.pack; }
  const Scenario& scenario() const { return *setup.scenario; }

  // References to entities hold for a whole tick, since entities join and leave only between ticks.
  const Entity* find(EntityId id) const;
  Entity* find(EntityId id) { return const_cast<Entity*>(std::as_const(*this).find(id)); }
  const Entity& get(EntityId id) const;
  Entity& get(EntityId id) { return const_cast<Entity&>(std::as_const(*this).get(id)); }

  bool is_floor(Cell cell) const { return occupants.contains(cell) && (*scenario().map)[cell] == Tile::floor; }
  bool is_free(Cell cell) const { return is_floor(cell) && occupants[cell] == EntityId::none; }
  // The living actor on a cell.
  const Entity* actor_at(Cell cell) const { return occupants.contains(cell) ? find(occupants[cell]) : nullptr; }

  Roller roller(Entity& entity) const { return {setup.key, entity.id, entity.draws}; }
  void emit(Event event) { events.push_back(std::move(event)); }

  Setup setup;

  Status status = Status::waiting;
  Tick tick = 0;
  std::optional<OpenTurn> turn;
  std::optional<Outcome> outcome;
  int unattended_steps = 0;
  EntityId last_id = EntityId::none;
  // In id order.
  std::vector<Entity> entities;
  // These join and leave when the tick's pass is over.
  std::vector<Entity> arriving;
  std::vector<EntityId> leaving;

  // Indexes over the above, rebuilt on restoring.
  Grid<EntityId> occupants;
  TurnQueue queue;
  Census census;
  std::vector<EntityId> unsettled;

  // What the latest step told.
  std::vector<Event> events;
};

}  // namespace fray::engine
