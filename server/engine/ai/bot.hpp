#pragma once

#include "fray/engine/turns/seat_turn.hpp"

namespace fray::engine::ai {

// What a bot would have a seat do now, in true ids. It changes nothing, and draws from nobody's dice.
std::optional<Command> bot_command(const World& world, const SeatTurn& turn, Seat seat);

}  // namespace fray::engine::ai
