#pragma once

#include "fray/engine/rules/modifiers.hpp"

// A cancellable skill's factors follow the stats that their amounts name, for as long as the turn is open. All else
// that they read, such as HP, stays as it was when they landed.
namespace fray::engine {

// For a hit that is about to land. It keeps only those that can follow a stat.
void track_scaling(World& world, const Hit& hit, const Modifiers& modifiers, const Entity& user, const Entity& target);
// Updates those that follow the stats of `changed`, in place. If that would change who is alive it leaves the factor,
// and marks the action as impossible.
void rescale(World& world, const Entity& changed);

}  // namespace fray::engine
