#pragma once

#include <optional>

#include "fray/engine/turns/seat_turn.hpp"

namespace fray::engine {

// What a bot would have a seat do now, in true ids. It changes nothing, and draws from nobody's dice.
std::optional<Command> command_of_bot(const World& world, const History& history, Effort& effort, Seat seat);

}  // namespace fray::engine
