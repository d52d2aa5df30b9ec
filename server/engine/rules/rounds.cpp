#include "fray/engine/rules/rounds.hpp"

#include "fray/engine/rules/triggers.hpp"

namespace fray::engine {

void begin_rounds(World& world) {
  while (is_a_round_due(world)) {
    if (world.rounds_begun > 0) set_off_for_all(world, When::round_end);
    ++world.rounds_begun;
    set_off_for_all(world, When::round_start);
  }
}

}  // namespace fray::engine
