#pragma once

#include "fray/engine/world/world.hpp"
#include "fray/simulate/summary.hpp"

namespace fray::simulate {

// Counts where each team's actors die in one battle.
class DeathCounter {
 public:
  // After every step.
  void read(const engine::World& world);
  std::map<std::string, std::map<Place, std::int64_t>> finish() && { return std::move(deaths_); }

 private:
  struct Whereabouts {
    engine::Team team = engine::no_team;
    engine::Cell at;
  };

  void note(const engine::Entity& entity);
  void count(const engine::World& world, engine::EntityId id);

  // By the end of a step, the dead may have left the battle, or have risen and walked on.
  std::map<engine::EntityId, Whereabouts> actors_;
  std::map<std::string, std::map<Place, std::int64_t>> deaths_;
};

// A floor that is drawn anew for each match is all open, since no one match's walls would fit the others' deaths.
std::vector<FloorPicture> pictures_of(const engine::World& world);

}  // namespace fray::simulate
