#pragma once

#include <string>
#include <vector>

#include "fray/engine/world/world.hpp"

// A recording names the skill in each slot that an input uses, so the input means the same under a pack whose slots are
// in another order. The world is the one before the input.
namespace fray::replay {

// A name for each slot, or an empty one where the slot has no skill.
std::vector<std::string> skills_in(const engine::Input& input, const engine::World& world);

// Changes the input's slots to those that now hold these skills.
engine::Verdict find_slots(engine::Input& input, const std::vector<std::string>& skills, const engine::World& world);

}  // namespace fray::replay
