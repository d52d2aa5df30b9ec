#pragma once

#include <optional>

#include "fray/engine/battle.hpp"
#include "fray/replay/difference.hpp"

// How two battles differ that have had the same inputs and the same events, under two packs.
namespace fray::replay {

// The first entity that differs, with its fields: `rat #5: max_hp was 6, is now 8`. Empty if it finds nothing to name.
std::optional<Difference> change_in_state(const engine::Battle& was, const engine::Battle& now);

// The same, of only what a seat sees after the latest step or saw in it.
std::optional<Difference> change_in_sight(const engine::Battle& was, const engine::Battle& now);

}  // namespace fray::replay
