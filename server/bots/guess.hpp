#pragma once

#include "fray/bots/known.hpp"

namespace fray::bots {

// One battle that fits what is known. The key gives its dice, and draws what is hidden.
engine::Battle guess_from(const Known& known, const engine::DiceKey& key);

}  // namespace fray::bots
