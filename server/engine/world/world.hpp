#pragma once

#include <memory>
#include <utility>

#include "fray/engine/model/state.hpp"
#include "fray/engine/world/indexes.hpp"
#include "fray/engine/world/step_context.hpp"
#include "fray/engine/world/terrain.hpp"

namespace fray::engine {

// What the rules work on: the state, its indexes, and the context of the step that is being played. A copy is a battle
// of its own. Nothing changes a const world, so a search through one counts its work in an `Effort` that it is given.
struct World : State {
  World(Setup origin, Terrain floors);

  const Pack& pack() const { return *setup.pack; }
  const Ruleset& rules() const { return setup.rules(); }
  const Scenario& scenario() const { return *setup.scenario; }
  bool has_map() const { return !terrain.floors.empty(); }
  bool has_fog() const { return !knowledge.empty(); }
  bool in_real_time() const { return scenario().tick_rate > 0; }

  const Compass& compass() const { return terrain.compass; }

  // Turns come by rounds and not by energy: under phases and simultaneous turns.
  bool has_fixed_turns() const { return scenario().turns == Turns::phases || seals_choices(); }
  bool seals_choices() const { return scenario().turns == Turns::simultaneous; }
  bool may_open_several_turns() const { return scenario().turns != Turns::ordered || pack().uses.required_prompts; }
  // Whether it moves by marches, and not by steps.
  bool is_a_marcher(const Entity& entity) const {
    return entity.actor().kind->movement && has_map() && !has_loose_turns();
  }

  // It goes with its team's seated actors, makes way for them, and is lost with them.
  bool is_a_companion(const Entity& entity) const {
    return entity.actor().kind->ai == Ai::follow && !entity.seat &&
           std::ranges::count(indexes.spawn_teams.of_seat, entity.team) > 0;
  }

  bool has_loose_turns() const { return !clocks.empty(); }
  SeatClock& clock_of(Seat seat) { return clocks.at(number_of(seat)); }
  const SeatClock& clock_of(Seat seat) const { return clocks.at(number_of(seat)); }
  // The clock of waves and of `survive_ticks`.
  Tick scenario_tick() const { return has_loose_turns() ? furthest_tick : tick; }
  // What the seat's player is shown.
  Tick tick_of(Seat seat) const { return has_loose_turns() ? clock_of(seat).shown : tick; }
  // The present, in the ticks of that entity's pace.
  Tick tick_for(const Entity& entity) const { return has_loose_turns() ? loose_tick_for(entity) : tick; }
  // Whether the same time passes for both.
  bool share_their_time(const Entity& a, const Entity& b) const {
    return !has_loose_turns() || (a.keeper && b.keeper && clock_of(*a.keeper).group == clock_of(*b.keeper).group);
  }
  // Whether it belongs to the group whose time is passing.
  bool is_running(const Entity& entity) const {
    return entity.keeper && clock_of(*entity.keeper).group == step.running;
  }
  // For a seat whose turn is under way, also while it is set aside.
  const Acting& acting_of(Seat seat) const { return is_set_aside(seat) ? clock_of(seat).turn : acting; }
  const ScaledFactors& scaled_of(Seat seat) const {
    return is_set_aside(seat) ? indexes.set_aside_scaled.at(number_of(seat)) : indexes.scaled;
  }
  bool is_in_a_turn(const Entity& entity) const {
    return (entity.seat ? acting_of(*entity.seat) : acting).includes(entity.id);
  }

  // References to entities hold for a whole tick, since entities join and leave only between ticks.
  const Entity* find(EntityId id) const {
    // An entity's id is its place in the list until an earlier one is removed.
    const std::size_t place = static_cast<std::size_t>(number_of(id)) - 1;
    return place < entities.size() && entities[place].id == id ? &entities[place] : search(id);
  }
  // An action changes only those entities that it got from a world that is not const, with `find` or `get`.
  Entity* find(EntityId id) {
    const Entity* entity = std::as_const(*this).find(id);
    return entity != nullptr ? &to_edit(*entity) : nullptr;
  }
  const Entity& get(EntityId id) const {
    const Entity* entity = find(id);
    require(entity != nullptr, "an id names an entity");
    return *entity;
  }
  Entity& get(EntityId id) { return to_edit(std::as_const(*this).get(id)); }

  // Living or dead, team by team, and each team in id order.
  void each_actor(Teams teams, auto&& visit) const { indexes.by_team.each_actor(entities, teams, visit); }

  SeatState& operator[](Seat seat) { return seats.at(number_of(seat)); }
  const SeatState& operator[](Seat seat) const { return seats.at(number_of(seat)); }
  Team team_of(Seat seat) const { return indexes.spawn_teams.of_seat.at(number_of(seat)); }
  // Null for a team that has no seats, and without fog.
  const Knowledge* knowledge_of(Team team) const;

  // Whether an actor could stand there, were `mover` out of the way.
  bool has_room(const Box& box, EntityId mover = EntityId::none) const;
  // The living actor on a cell.
  const Entity* actor_at(Cell cell) const {
    const Grid<EntityId>& occupants = indexes.occupants;
    return occupants.contains(cell) && occupants[cell] != EntityId::none ? find(occupants[cell]) : nullptr;
  }

  // What is nobody's doing rolls the match's dice.
  Roller roller(Entity& entity) {
    if (entity.id == EntityId::none) return {setup.key, stream::match, draws, step.steering};
    return {setup.key, stream_of(entity.id), entity.draws, step.steering};
  }
  // In a guess all share one stream, and each starts at a place of its own.
  EntityId stream_of(EntityId id) const { return setup.is_a_guess ? stream::guess : id; }
  // For what a script has done. Another Lua would count its instructions differently.
  Effort effort_of_script(std::int64_t work) const {
    return setup.is_a_guess ? effort_of::script_call_in_a_guess : work * effort_of::script_instruction;
  }
  bool heeds_hints(const Entity& entity) const { return !setup.is_a_guess || !entity.seat; }

  template <class Kind>
  void emit(Kind event, Teams audience = everyone) {
    step.events.emplace_back(std::move(event), audience);
  }
  // The step will end with a `Changed` for these aspects.
  void note(const Entity& entity, Aspects aspects) { step.changes.push_back({entity.id, aspects}); }

  void note_hindered(EntityId id) {
    if (acting.awaits(id)) step.action.hindered.push_back(id);
  }

  Effort& effort() { return step.meter.effort; }

  // Runs a reaction, unless reactions have gone too deep or been too many. Returns whether it ran.
  bool react(auto&& run) {
    int& depth = step.action.reaction_depth;
    if (depth >= limits::reaction_depth || usage.reactions >= limits::reactions_per_action) return false;
    ++usage.reactions;
    ++depth;
    run();
    --depth;
    return true;
  }

  Setup setup;
  // As the setup gives it, with the state's doors opened and its cells changed.
  Terrain terrain;
  Indexes indexes;
  StepContext step;

 private:
  const Entity* search(EntityId id) const;
  Tick loose_tick_for(const Entity& entity) const;
  bool is_set_aside(Seat seat) const { return has_loose_turns() && acting.seat != seat; }

  Entity& to_edit(const Entity& entity) {
    if (step.edits) note_edit(entity);
    return const_cast<Entity&>(entity);
  }
  [[gnu::noinline, gnu::cold]] void note_edit(const Entity& entity);
};

// Stands in where a rule has no user or no target. It is no actor, and is in no world.
inline Entity nobody() { return {.body = Pickup{}}; }

inline bool has_living_actor(const World& world, const SeatState& seat) {
  return std::ranges::any_of(seat.actors, [&](EntityId id) {
    const Entity* actor = world.find(id);
    return actor != nullptr && actor->alive();
  });
}

// Whether it has an actor with a turn to come, that is not stunned for good.
bool will_act(const World& world, const SeatState& seat);

// Earliest first. Bots take their turns in this order, or one that always has an open turn would take them all.
std::vector<Seat> seats_by_tick(const World& world);

// Under fog, other teams learn only which seat's turn it is.
inline event::TurnOpened announcement(const World& world, const OpenTurn& turn) {
  return {turn, world.has_fog() ? only(world.team_of(turn.seat)) : everyone};
}

// The actor whose required prompt the seat must answer next, alive or not. Null if there is none.
inline const Entity* one_to_answer(const World& world, Seat seat) {
  if (!world.pack().uses.required_prompts || !world[seat].in_play()) return nullptr;
  for (const EntityId id : world[seat].actors) {
    const Entity* actor = world.find(id);
    if (actor != nullptr && actor->actor().must_answer()) return actor;
  }
  return nullptr;
}

inline Seats seats_that_must_answer(const World& world) {
  Seats seats = 0;
  for (int seat = 0; world.pack().uses.required_prompts && seat < std::ssize(world.seats); ++seat)
    seats |= one_to_answer(world, static_cast<Seat>(seat)) != nullptr ? only(static_cast<Seat>(seat)) : 0;
  return seats;
}

// Those of its queued commands that are of that kind.
void withdraw_queued(World& world, Seat seat, ActionKind kind);

inline void set_controller(World& world, Seat seat, Controller controller) {
  world[seat].controller = controller;
  world.emit(event::SeatChanged{seat, controller});
}

}  // namespace fray::engine
