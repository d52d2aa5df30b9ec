#pragma once

#include <vector>

#include "fray/content/formulas/formulas.hpp"

namespace fray::content {

// The fields `modifiers`, `triggers`, `restricts` and `aura`, and the older fields that stand for triggers, as far as
// that kind of owner has them.
void read_passives(Fields& fields, const engine::Pack& pack, engine::Owner owner, engine::Passives& passives,
                   Setting setting = {});

// The `stats` of a status or an item.
std::vector<engine::StatChange> read_stat_changes(const Node& node, const engine::Pack& pack);

}  // namespace fray::content
