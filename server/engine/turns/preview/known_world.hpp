#pragma once

#include "fray/engine/world/world.hpp"

namespace fray::engine {

// A copy of the world without what that team may not know, so that nothing worked out from it can tell a secret. The
// unseen are gone, unknown ground is open, hidden items are blanks, and hidden numbers are as a new actor's. The stats
// of an actor in sight count as known, since any blow shows them. It has no dice.
World world_known_to(const World& truth, Team team);

bool is_blank(const Item& item);

}  // namespace fray::engine
