#pragma once

#include "fray/content/amounts.hpp"

namespace fray::content {

engine::Effects read_effects(const Node& list, const engine::Pack& pack, AmountUse use = AmountUse::effect);

// The fields `hit` and `critical`.
engine::Odds read_odds(Fields& fields, const engine::Pack& pack);

engine::Hooks read_hooks(Fields& fields, const engine::Pack& pack);

}  // namespace fray::content
