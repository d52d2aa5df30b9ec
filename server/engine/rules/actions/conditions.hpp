#pragma once

#include "fray/engine/world/world.hpp"

// What a pack itself allows. The legal list, the AIs and the refusals all ask here.
namespace fray::engine {

// An action is checked twice, so that "you are silenced" comes before "that is out of range".
enum class Conditions : std::uint8_t { without_the_aim, on_the_aim };

// The second pass is for an action that passed all of the engine's own checks.
Verdict ask_conditions(const World& world, Effort& effort, const Entity& entity, const Action& action,
                       Conditions which);

inline Verdict check_conditions(const World& world, Effort& effort, const Entity& entity, const Action& action,
                                Conditions which) {
  return world.pack().uses.conditions ? ask_conditions(world, effort, entity, action, which) : Verdict();
}

}  // namespace fray::engine
