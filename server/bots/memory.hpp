#pragma once

#include <map>
#include <vector>

#include "fray/engine/battle.hpp"

namespace fray::bots {

// From one of its turns to the next, if it takes a usual action.
engine::Tick ticks_of_a_turn(const engine::World& world, const engine::Entity& actor);

// The casts that a seat has seen its rivals make. Their cooldowns and resources are not shown, but a player who pays
// attention can reckon them.
class Memory {
 public:
  // After each step.
  void watch(const engine::Battle& battle, engine::Seat seat);
  // For a rival whose slots and resources are those that it starts with.
  void reckon(const engine::World& known, engine::Entity& rival) const;

 private:
  struct SeenCast {
    const engine::Ability* skill = nullptr;
    engine::Tick tick = 0;
  };

  void note(const engine::World& world, const engine::Event& event, engine::Team team);

  // The latest of each actor's.
  std::map<engine::EntityId, std::vector<SeenCast>> casts_;
  engine::Tick now_ = 0;
};

}  // namespace fray::bots
