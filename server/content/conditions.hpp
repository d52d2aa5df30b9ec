#pragma once

#include <vector>

#include "fray/content/formulas/formulas.hpp"

namespace fray::content {

// The `requires` of a skill, an item or an option.
std::vector<engine::Condition> read_conditions(const Node& list, const engine::Pack& pack, Setting setting);

// These add to the list: a holder's `restricts`, and the built-in `actions` that an actor lacks.
void read_restrictions(const Node& list, const engine::Pack& pack, Setting setting,
                       std::vector<engine::Restriction>& restrictions);
void read_actions(const Node& node, engine::ActorKind& actor);

}  // namespace fray::content
