#include "fray/engine/rules/rounds.hpp"

#include "fray/engine/rules/triggers.hpp"

namespace fray::engine {

void end_round(World& world) {
  if (world.rounds_begun > 0 && !std::exchange(world.is_round_over, true)) set_off_for_all(world, When::round_end);
}

void begin_rounds(World& world) {
  while (is_a_round_due(world)) {
    end_round(world);
    world.is_round_over = false;
    ++world.rounds_begun;
    set_off_for_all(world, When::round_start);
  }
}

}  // namespace fray::engine
