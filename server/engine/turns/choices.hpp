#pragma once

#include "fray/engine/world/world.hpp"

// What seats choose in a simultaneous round, until it resolves. Nothing here reads another seat's choices. Ids are true
// ones, and each action names its actor.
namespace fray::engine {

// Whether a `cancel` is for a cast that has only been sealed.
bool unseals(const World& world, const Entity& entity, const Action& action);
// The actor as if it had paid for what it has chosen so far, and done nothing else. Empty if it has chosen nothing.
std::optional<Entity> after_its_choices(const World& world, const Entity& entity);

// For an action that passed `TurnChecker`. An `end_turn` stands for its actor's pass.
void seal(World& world, Seat seat, const Action& action);
bool has_sealed_anything(const SeatState& seat);
void unseal_all(World& world, Seat seat);
// Only the seat's own view lets this through.
void tell_of_choices(World& world, Seat seat);

}  // namespace fray::engine
