#pragma once

#include "fray/engine/space/generator.hpp"

namespace fray::engine {

// Grows clumps of terrain on a floor's plain cells, away from its start and its exit. Whatever could be walked to can
// still be, by the same kinds of step, so a terrain that blocks walking may get less than its share.
void lay_patches(Dungeon& dungeon, std::span<const Patch> patches, Roller roller);

}  // namespace fray::engine
