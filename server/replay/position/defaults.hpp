#pragma once

#include "fray/engine/rules/actors/body.hpp"
#include "fray/engine/rules/rounds.hpp"

// What a position means where it says nothing. Reading and describing must agree on it.
namespace fray::replay {

// An entity's part in the present tick: it has yet to act in an open turn, has acted in one, or gets its turn before
// time moves on.
enum class Part : std::uint8_t { open, done, due };
constexpr auto names_of(Part) { return engine::name_list("open", "done", "due"); }

inline engine::Entity usual_actor_of(const engine::World& world, const engine::ActorKind& kind, engine::Team team) {
  return make_actor(world, kind, {.team = team});
}

// An entity's ticks count from here.
inline engine::Tick present_of(const engine::World& world, const engine::Entity& entity) {
  if (!world.has_loose_turns()) return world.tick;
  return entity.keeper ? world.clock_of(*entity.keeper).now : 0;
}

// In a turn that is yet to be paid for, it is that of one who had none a tick before.
inline int usual_energy(const engine::Entity& entity, bool is_due) {
  return is_due ? std::max(engine::standard_cost - entity.pace.speed, 0) : 0;
}

inline int usual_rounds_begun(const engine::World& world) {
  if (start_of_next_round(world) == engine::never) return 0;
  return static_cast<int>((world.tick + world.scenario().round_ticks - 1) / world.scenario().round_ticks);
}

inline engine::Controller usual_controller(const engine::SeatState& seat) {
  return seat.actors.empty() ? engine::Controller::absent : engine::Controller::player;
}

}  // namespace fray::replay
