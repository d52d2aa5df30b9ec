#pragma once

#include <optional>
#include <vector>

#include "fray/content/formulas/formulas.hpp"

namespace fray::content {

// Adds to the list. Without a usual party, each must say `when` it applies.
void read_modifiers(const Node& list, const engine::Pack& pack, Setting setting, std::optional<engine::Party> usual,
                    std::vector<engine::Modifier>& modifiers);

// What the fields `armor`, `resistance` and `shield` stand for.
engine::Modifier armor_of(const engine::Stat& stat);
engine::Modifier resistance_of(const engine::Stat& stat);
engine::Modifier shield_modifier();

}  // namespace fray::content
