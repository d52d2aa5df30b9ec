#pragma once

#include "fray/bots/known.hpp"

namespace fray::bots {

inline constexpr int most_guesses = 32;

// One of the battles that fit what is known, by its number below `most_guesses`. The secret draws what is hidden.
engine::Battle guess_from(const Known& known, const engine::DiceKey& secret, int number);

}  // namespace fray::bots
