#pragma once

#include "fray/engine/world/world.hpp"

namespace fray::engine {

struct AimedArea {
  Area area;
  Cell origin;
  Cell aim;
};

// The cells that it covers, in no order.
std::vector<Cell> cells_of(const Terrain& terrain, const AimedArea& aimed);

bool covers(const Terrain& terrain, const AimedArea& aimed, Cell cell);

// Whether it could cover a cell on which the team would not see an actor, for all that the team knows.
bool may_cover_the_unseen(const World& world, const Knowledge& knowledge, const AimedArea& aimed);

// The living actors on that side of the user whom it reaches, in id order. Without a map it reaches them all.
std::vector<Target> actors_in(const World& world, Effort& effort, const AimedArea& aimed, const Entity& user,
                              Side side);
std::vector<Target> everyone_on(const World& world, Effort& effort, Side side, const Entity& user);

}  // namespace fray::engine
