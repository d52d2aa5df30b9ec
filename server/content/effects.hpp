#pragma once

#include "fray/content/formulas/formulas.hpp"

namespace fray::content {

engine::Effects read_effects(const Node& list, const engine::Pack& pack, Setting setting = {});

// The fields `hit` and `critical`.
engine::Odds read_odds(Fields& fields, const engine::Pack& pack, Setting setting = {});

// The fields `attack`, `attack_type` and `attack_range`. Empty without the first.
std::optional<engine::Attack> read_attack(Fields& fields, const engine::Pack& pack, Setting setting = {});

}  // namespace fray::content
